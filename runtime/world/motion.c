#include "world/motion.h"

void motions_stop(World *world, int index, MotionKind kind) {
  if (!world->motions) return;
  if (kind >= MOTION_SEPARATE) world->motions[index].separation = 0;
  if (kind == MOTION_CHASE || kind == MOTION_ANY) world->motions[index].target = 0;
  for (Motion **link = &world->motions[index].list; *link;) {
    Motion *motion = *link;
    if (kind != MOTION_ANY && motion->kind != kind) {
      link = &motion->next;
      continue;
    }
    *link = motion->next;
    free(motion);
  }
}

static Point orbit_place(const Motion *motion) {
  Point direction = {cos(motion->orbit.phase), sin(motion->orbit.phase)};
  return point_along(motion->orbit.centre, direction, motion->orbit.radius);
}

static void follow_centre(const World *world, Motion *motion) {
  int around = motion->orbit.around.serial ? world_find(world, &motion->orbit.around) : -1;
  if (around >= 0) motion->orbit.centre = world->bodies[around].centre;
}

bool motion_start(World *world, int index, const Motion *motion) {
  if (!world_need_motions(world)) return false;
  Motion **link = &world->motions[index].list;
  while (*link && (*link)->kind < motion->kind) link = &(*link)->next;
  bool replaces = *link && (*link)->kind == motion->kind;
  Motion *own = replaces ? *link : malloc(sizeof *own), *next = replaces ? own->next : *link;
  if (!own) return world_fail(world, OUT_OF_MEMORY);
  *own = *motion;
  own->next = next;
  *link = own;

  Point *centre = &world->bodies[index].centre;
  double start = centre->x;
  if (own->kind == MOTION_WAVE) {
    *centre = point_along(*centre, own->wave.reach, sin(own->wave.phase));
  } else if (own->kind == MOTION_ORBIT) {
    follow_centre(world, own);
    *centre = orbit_place(own);
  }
  entity_face(&world->entities[index], centre->x - start);
  world_note_move(world, index);
  world_note_change(world, index);
  return true;
}

bool motion_chase(World *world, int index, EntityRef target, double speed, double steer) {
  if (!world_need_motions(world)) return false;
  Motions *own = &world->motions[index];
  *own =
      (Motions){own->list,       target.serial, target.index, (uint16_t)lrint(steer * WHOLE_SHARE),
                own->separation, speed};
  world_note_change(world, index);
  return true;
}

bool motion_separate(World *world, int index, double strength) {
  if (!world_need_motions(world)) return false;
  world->motions[index].separation = (uint16_t)lrint(strength * WHOLE_SHARE);
  world_note_change(world, index);
  return true;
}

static Point shake(World *world, double reach) {
  double x = world_random(world, -reach, reach);
  return (Point){x, world_random(world, -reach, reach)};
}

static Point wave(Motion *motion) {
  double before = sin(motion->wave.phase);
  motion->wave.phase += motion->wave.rate;
  return point_along(point_scale(motion->wave.speed, before), motion->wave.reach,
                     sin(motion->wave.phase) - before);
}

static Point orbit(const World *world, Motion *motion) {
  Point before = orbit_place(motion);
  motion->orbit.phase += motion->orbit.rate;
  follow_centre(world, motion);
  return point_sub(orbit_place(motion), before);
}

static Point wander(World *world, const Body *body, Motion *motion) {
  if (motion->wander.wait == 0) {
    motion->wander.target.x = world_random(world, body->half.x, world->size.x - body->half.x);
    motion->wander.target.y = world_random(world, body->half.y, world->size.y - body->half.y);
    motion->wander.wait =
        (int)world_random(world, motion->wander.shortest, motion->wander.longest + 1);
  }
  motion->wander.wait--;
  return point_scale(point_sub(motion->wander.target, body->centre), motion->wander.ease);
}

static void chase(World *world, int index, Motions *own) {
  int target = world_find(world, &(EntityRef){own->target, own->target_index});
  if (target < 0) {
    own->target = 0;
    return;
  }
  own->target_index = target;
  Point way = point_sub(world->bodies[target].centre, world->bodies[index].centre);
  double distance = point_length(way);
  if (distance > own->speed) way = point_scale(way, own->speed / distance);
  double steer = (double)own->steer / WHOLE_SHARE;
  Point *velocity = &world->velocities[index];
  *velocity = point_along(point_scale(*velocity, 1 - steer), way, steer);
}

Point motions_run(World *world, int index) {
  Point move = {0, 0};
  Motions *own = &world->motions[index];
  for (Motion *motion = own->list; motion; motion = motion->next) {
    switch (motion->kind) {
    case MOTION_SHAKE: move = point_add(move, shake(world, motion->shake)); break;
    case MOTION_WAVE: move = point_add(move, wave(motion)); break;
    case MOTION_ORBIT: move = point_add(move, orbit(world, motion)); break;
    default: move = point_add(move, wander(world, &world->bodies[index], motion)); break;
    }
  }
  if (own->target) chase(world, index, own);
  return own->separation ? point_add(move, crowd_push(world, index)) : move;
}
