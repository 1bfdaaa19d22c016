/* Ways to move besides velocity. An entity has at most one of each kind, and their moves add up. */
#pragma once
#include "world/world.h"

typedef enum {
  MOTION_SHAKE,
  MOTION_WAVE,
  MOTION_ORBIT,
  MOTION_WANDER,
  MOTION_CHASE,
  MOTION_SEPARATE, /* kept in Entity.separation, with no Motion */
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
    struct {
      EntityRef target;
      double speed, steer;
    } chase;
  };
};

/* Replaces any motion of the same kind, and puts the entity where the new one starts. */
bool motion_start(World *world, int index, const Motion *motion);
void motions_stop(Entity *entity, MotionKind kind);

/* Advances them by a frame. They may steer the velocity; the result is the move besides that. */
Point motions_run(World *world, int index);

/* Works out world->pressures for the groups that separate. */
void crowd_measure(World *world);

/* What those pressures add to a move. */
Point crowd_push(const World *world, int index);
