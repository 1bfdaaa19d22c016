#include "world/motion.h"

#include <string.h>

#include "world/attachments.h"
#include "world/crowd.h"

static void drop_idle_steering(World *world, int index) {
  const Steering *own = components_find(&world->components, index, COMPONENT_STEERING);
  if (own && !own->target && !own->separation)
    components_drop(&world->components, index, 1 << COMPONENT_STEERING);
}

void motions_stop(World *world, int index, MotionKind kind) {
  Steering *steering = components_find(&world->components, index, COMPONENT_STEERING);
  if (kind == MOTION_ANY) components_drop(&world->components, index, MOTION_COMPONENTS);
  else if (kind < MOTION_CHASE)
    components_drop(&world->components, index, 1 << (COMPONENT_SHAKE + kind));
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

bool motion_start(World *world, int index, ComponentKind kind, const void *motion) {
  void *own = world_own_component(world, index, kind);
  if (!own) return false;
  memcpy(own, motion, component_size(kind));

  Point *centre = &world->bodies[index].centre;
  Point start = *centre;
  if (kind == COMPONENT_WAVE) {
    const Wave *wave = own;
    *centre = point_along(*centre, wave->reach, maths_sin(wave->phase));
  } else if (kind == COMPONENT_ORBIT) {
    follow_centre(world, own);
    *centre = orbit_place(own);
  }
  entity_face(&world->entities[index], centre->x - start.x);
  if (is_attached(world, index)) attachment_note_move(world, index, point_sub(*centre, start));
  attachments_follow(world, index);
  world_note_move(world, index);
  world_note_change(world, index);
  return true;
}

bool motion_chase(World *world, int index, EntityRef target, uint64_t walls, double speed,
                  double steer) {
  Steering *own = world_own_component(world, index, COMPONENT_STEERING);
  if (!own) return false;
  *own = (Steering){target.serial,   walls, target.index, (uint16_t)lrint(steer * FRACTION_ONE),
                    own->separation, speed};
  world_note_change(world, index);
  return true;
}

bool motion_separate(World *world, int index, double strength) {
  Steering *own = world_own_component(world, index, COMPONENT_STEERING);
  if (!own) return false;
  own->separation = (uint16_t)lrint(strength * FRACTION_ONE);
  drop_idle_steering(world, index);
  world_note_change(world, index);
  return true;
}

static Point shake(World *world, double reach) {
  reach *= world->frames;
  double x = world_random(world, -reach, reach);
  return (Point){x, world_random(world, -reach, reach)};
}

/* The sum of the sines of a wave's phases, one a frame, for a fractional count of frames. */
static double sum_of_sines(const Wave *own, double frames) {
  double half = own->rate / 2, sine = maths_sin(half);
  return maths_sin(own->phase + half * (frames - 1)) *
         (fabs(sine) > 1e-9 ? maths_sin(half * frames) / sine : frames);
}

static Point wave(Wave *own, double frames) {
  double before = maths_sin(own->phase), sum = frames == 1 ? before : sum_of_sines(own, frames);
  own->phase += own->rate * frames;
  return point_along(point_scale(own->speed, sum), own->reach, maths_sin(own->phase) - before);
}

static Point orbit(const World *world, Orbit *own) {
  Point before = orbit_place(own);
  own->phase += own->rate * world->frames;
  follow_centre(world, own);
  return point_sub(orbit_place(own), before);
}

static Point wander(World *world, const Body *body, Wander *own) {
  if (own->wait <= 0) {
    own->target.x = world_random(world, body->half.x, world->size.x - body->half.x);
    own->target.y = world_random(world, body->half.y, world->size.y - body->half.y);
    own->wait += (int)world_random(world, own->shortest, own->longest + 1);
  }
  own->wait = frames_rounded(own->wait - world->frames);
  return point_scale(point_sub(own->target, body->centre), world_share(world, own->ease));
}

typedef struct {
  Point way;
  bool snags_x, snags_y; /* as in Pursuit */
} Heading;

/* From a chaser to the next point on its route, which is the target itself if the walls have gone.
 * A polygon's x, y may be at a corner, so routes join the middles of the shapes. */
HOT_PATH static Heading way_round_walls(World *world, int index, const Steering *own, int target) {
  Body extent = world_extent(world, index);
  Point goal = world_extent(world, target).centre;
  FlowFields *fields = &world->flow_fields;
  int walls = world_find(world, &(EntityRef){own->walls, fields->walls_index});
  if (walls < 0 || !world->entities[walls].has_map)
    return (Heading){point_sub(goal, extent.centre)};
  fields->walls_index = walls;
  TileMap *map = world->entities[walls].map;
  Point corner = point_sub(world->bodies[walls].centre, world->bodies[walls].half);
  Point size = map->tile_size, scale = {1 / size.x, 1 / size.y};
  Pursuit pursuit = {
      own->walls,
      own->target,
      map,
      .from = {(extent.centre.x - corner.x) * scale.x, (extent.centre.y - corner.y) * scale.y},
      .half = {extent.half.x * scale.x, extent.half.y * scale.y},
      .to = {(goal.x - corner.x) * scale.x, (goal.y - corner.y) * scale.y}};
  const char *failure = flow_fields_steer(fields, &pursuit);
  if (failure) world_fail(world, failure);
  Point next = {corner.x + pursuit.to.x * size.x, corner.y + pursuit.to.y * size.y};
  return (Heading){point_sub(next, extent.centre), pursuit.snags_x, pursuit.snags_y};
}

/* Along one axis. A chaser that steers slowly would swing to and fro before a tight gap, so it
 * stops as it comes into line. Returns the move that takes it there. */
static double stop_in_line(double *speed, double way, double frames) {
  if (*speed * frames * way < way * way) return 0;
  *speed = 0;
  return way;
}

/* False if the target has gone. */
static bool chase(World *world, int index, Steering *own, Point *move) {
  int target = world_find(world, &(EntityRef){own->target, own->target_index});
  if (target < 0) return false;
  own->target_index = target;
  Heading heading =
      own->walls ? way_round_walls(world, index, own, target)
                 : (Heading){point_sub(world->bodies[target].centre, world->bodies[index].centre)};
  double distance = point_length(heading.way);
  Point way = point_scale(heading.way, distance > own->speed * world->frames ? own->speed / distance
                                                                             : 1 / world->frames);
  double steer = world_share(world, (double)own->steer / FRACTION_ONE);
  Point *velocity = &world->velocities[index];
  *velocity = point_along(point_scale(*velocity, 1 - steer), way, steer);
  if (heading.snags_x && steer < 1)
    move->x += stop_in_line(&velocity->x, heading.way.x, world->frames);
  if (heading.snags_y && steer < 1)
    move->y += stop_in_line(&velocity->y, heading.way.y, world->frames);
  return true;
}

Point motions_run(World *world, int index) {
  const Components *components = &world->components;
  Point move = {0, 0};
  if (components->sets[index] >> COMPONENT_SHAKE) {
    const Shake *shaking = components_find(components, index, COMPONENT_SHAKE);
    Wave *waving = components_find(components, index, COMPONENT_WAVE);
    Orbit *orbiting = components_find(components, index, COMPONENT_ORBIT);
    Wander *wandering = components_find(components, index, COMPONENT_WANDER);
    if (shaking) move = point_add(move, shake(world, shaking->reach));
    if (waving) move = point_add(move, wave(waving, world->frames));
    if (orbiting) move = point_add(move, orbit(world, orbiting));
    if (wandering) move = point_add(move, wander(world, &world->bodies[index], wandering));
  }
  Steering *steering = components_find(components, index, COMPONENT_STEERING);
  if (!steering) return move;
  int separation = steering->separation; /* stopping may drop the component */
  if (steering->target && !chase(world, index, steering, &move))
    motions_stop(world, index, MOTION_CHASE);
  if (!separation) return move;
  return point_along(move, crowd_push(world, index, (double)separation / FRACTION_ONE),
                     world->frames);
}
