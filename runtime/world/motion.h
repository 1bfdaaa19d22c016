/* Ways to move besides velocity. An entity has at most one of each kind, and their moves add up. */
#pragma once
#include "world/world.h"

typedef enum {
  MOTION_SHAKE,
  MOTION_WAVE,
  MOTION_ORBIT,
  MOTION_WANDER,
  MOTION_CHASE, /* these two are kept in Motions, with no Motion */
  MOTION_SEPARATE,
  MOTION_ANY,
} MotionKind;

struct Motion {
  Motion *next; /* by rising kind */
  MotionKind kind;
  union {
    double shake;
    struct {
      Point reach, speed; /* each is scaled by the sine of the phase */
      double phase, rate;
    } wave;
    struct {
      EntityRef around; /* serial 0: a fixed centre */
      Point centre;
      double radius, phase, rate;
    } orbit;
    struct {
      Point target;
      double ease;
      int shortest, longest, wait;
    } wander;
  };
};

/* Replaces any motion of the same kind, and puts the entity where the new one starts. */
bool motion_start(World *world, int index, const Motion *motion);
bool motion_chase(World *world, int index, EntityRef target, double speed, double steer);
bool motion_separate(World *world, int index, double strength);
void motions_stop(World *world, int index, MotionKind kind);

static inline bool has_motions(const World *world, int index) {
  const Motions *own = world->motions ? &world->motions[index] : NULL;
  return own && (own->list || own->target || own->separation);
}

/* Advances them by a frame. They may steer the velocity; the result is the move besides that. */
Point motions_run(World *world, int index);

/* Works out world->pressures for the groups that separate. */
void crowd_measure(World *world);

/* What those pressures add to a move. motions_run takes this in. */
Point crowd_push(const World *world, int index);
