#include "world/motion.h"

#include <string.h>

static void drop_idle_steering(World *world, int index) {
  const Steering *own = parts_find(&world->parts, index, PART_STEERING);
  if (own && !own->target && !own->separation) parts_drop(&world->parts, index, 1 << PART_STEERING);
}

void motions_stop(World *world, int index, MotionKind kind) {
  Steering *steering = parts_find(&world->parts, index, PART_STEERING);
  if (kind == MOTION_ANY) parts_drop(&world->parts, index, MOTION_PARTS);
  else if (kind < MOTION_CHASE) parts_drop(&world->parts, index, 1 << (PART_SHAKE + kind));
  else if (steering && kind == MOTION_CHASE) steering->target = 0;
  else if (steering) steering->separation = 0;
  drop_idle_steering(world, index);
  world_note_change(world, index);
}

static Point orbit_place(const Orbit *own) {
  return point_along(own->centre, point_at_angle(own->phase), own->radius);
}

static void follow_centre(const World *world, Orbit *own) {
  int around = own->around.serial ? world_find(world, &own->around) : -1;
  if (around >= 0) own->centre = world->bodies[around].centre;
  else own->around.serial = 0;
}

bool motion_start(World *world, int index, PartKind kind, const void *motion) {
  void *own = world_own_part(world, index, kind);
  if (!own) return false;
  memcpy(own, motion, part_size(kind));

  Point *centre = &world->bodies[index].centre;
  double start = centre->x;
  if (kind == PART_WAVE) {
    const Wave *wave = own;
    *centre = point_along(*centre, wave->reach, maths_sin(wave->phase));
  } else if (kind == PART_ORBIT) {
    follow_centre(world, own);
    *centre = orbit_place(own);
  }
  entity_face(&world->entities[index], centre->x - start);
  world_note_move(world, index);
  world_note_change(world, index);
  return true;
}

bool motion_chase(World *world, int index, EntityRef target, double speed, double steer) {
  Steering *own = world_own_part(world, index, PART_STEERING);
  if (!own) return false;
  *own = (Steering){target.serial, target.index, (uint16_t)lrint(steer * WHOLE_SHARE),
                    own->separation, speed};
  world_note_change(world, index);
  return true;
}

bool motion_separate(World *world, int index, double strength) {
  Steering *own = world_own_part(world, index, PART_STEERING);
  if (!own) return false;
  own->separation = (uint16_t)lrint(strength * WHOLE_SHARE);
  drop_idle_steering(world, index);
  world_note_change(world, index);
  return true;
}

static Point shake(World *world, double reach) {
  double x = world_random(world, -reach, reach);
  return (Point){x, world_random(world, -reach, reach)};
}

static Point wave(Wave *own) {
  double before = maths_sin(own->phase);
  own->phase += own->rate;
  return point_along(point_scale(own->speed, before), own->reach, maths_sin(own->phase) - before);
}

static Point orbit(const World *world, Orbit *own) {
  Point before = orbit_place(own);
  own->phase += own->rate;
  follow_centre(world, own);
  return point_sub(orbit_place(own), before);
}

static Point wander(World *world, const Body *body, Wander *own) {
  if (own->wait == 0) {
    own->target.x = world_random(world, body->half.x, world->size.x - body->half.x);
    own->target.y = world_random(world, body->half.y, world->size.y - body->half.y);
    own->wait = (int)world_random(world, own->shortest, own->longest + 1);
  }
  own->wait--;
  return point_scale(point_sub(own->target, body->centre), own->ease);
}

/* False if the target has gone. */
static bool chase(World *world, int index, Steering *own) {
  int target = world_find(world, &(EntityRef){own->target, own->target_index});
  if (target < 0) return false;
  own->target_index = target;
  Point way = point_sub(world->bodies[target].centre, world->bodies[index].centre);
  double distance = point_length(way);
  if (distance > own->speed) way = point_scale(way, own->speed / distance);
  double steer = (double)own->steer / WHOLE_SHARE;
  Point *velocity = &world->velocities[index];
  *velocity = point_along(point_scale(*velocity, 1 - steer), way, steer);
  return true;
}

Point motions_run(World *world, int index) {
  const Parts *parts = &world->parts;
  Point move = {0, 0};
  if (parts->sets[index] >> PART_SHAKE) {
    const Shake *shaking = parts_find(parts, index, PART_SHAKE);
    Wave *waving = parts_find(parts, index, PART_WAVE);
    Orbit *orbiting = parts_find(parts, index, PART_ORBIT);
    Wander *wandering = parts_find(parts, index, PART_WANDER);
    if (shaking) move = point_add(move, shake(world, shaking->reach));
    if (waving) move = point_add(move, wave(waving));
    if (orbiting) move = point_add(move, orbit(world, orbiting));
    if (wandering) move = point_add(move, wander(world, &world->bodies[index], wandering));
  }
  Steering *steering = parts_find(parts, index, PART_STEERING);
  if (!steering) return move;
  int separation = steering->separation; /* stopping may drop the part */
  if (steering->target && !chase(world, index, steering)) motions_stop(world, index, MOTION_CHASE);
  if (!separation) return move;
  return point_add(move, crowd_push(world, index, (double)separation / WHOLE_SHARE));
}
