#include "world/step.h"

#include "world/motion.h"

typedef double Doubles __attribute__((vector_size(16), aligned(8), may_alias));

bool world_add_event(World *world, Stage stage, const WorldEvent *event) {
  Ranked place = {(uint64_t)stage << 32 | key_of_float((float)event->contact.time),
                  world->events.count};
  return (ARRAY_PUSH(&world->events, *event) && ARRAY_PUSH(&world->agenda, place)) ||
         world_fail(world, OUT_OF_MEMORY);
}

const WorldEvent *world_coming_event(const World *world, int ahead) {
  int place = world->next_event + ahead;
  return place < world->agenda.count ? &world->events.items[world->agenda.items[place].value]
                                     : NULL;
}

bool world_take_event(World *world, WorldEvent *event) {
  const WorldEvent *next = world_coming_event(world, 0);
  if (!next) return false;
  *event = *next;
  world->next_event++;
  return true;
}

static void announce(World *world, int index, WorldEventKind kind) {
  world_add_event(world, STAGE_BEFORE, &(WorldEvent){.kind = kind, .a = world_ref(world, index)});
}

static void animate(World *world, int index, Entity *entity) {
  const Animation *animation = entity_animation(entity);
  if (!animation || entity->has_played) return;
  entity->time++;
  if (animation->ending == ENDING_LOOP) return;
  entity->has_played = entity->time >= animation->count * entity_pace(entity, animation);
  if (entity->has_played) announce(world, index, EVENT_PLAYED);
}

static void age(World *world, int index, Entity *entity) {
  if (entity->lifetime > 0) {
    if (entity->fades) entity->opacity -= entity->opacity / entity->lifetime;
    entity->lifetime--;
  }
  const Animation *played = entity->has_played ? entity_animation(entity) : NULL;
  if (entity->lifetime == 0 || (played && played->ending == ENDING_DESTROY))
    announce(world, index, EVENT_EXPIRED);
}

static void step_fully(World *world, int index) {
  Entity *entity = &world->entities[index];
  Point *velocity = &world->velocities[index], *centre = &world->bodies[index].centre;
  const Forces *forces = parts_find(&world->parts, index, PART_FORCES);
  if (forces) *velocity = point_scale(point_add(*velocity, forces->acceleration), 1 - forces->drag);
  Turn *turn = parts_find(&world->parts, index, PART_TURN);
  if (turn) turn->angle += turn->spin;
  Point move = has_motions(world, index) ? motions_run(world, index) : (Point){0, 0};
  move = point_add(move, *velocity);
  world->origins[index] = *centre;
  *centre = point_add(*centre, move);
  entity->on_ground = entity->wall_on_left = entity->wall_on_right = false;
  animate(world, index, entity);
  age(world, index, entity);
  if (world->groups.items[entity->group].rules.count > 0) return; /* solids_resolve does the rest */
  if (entity->edges) edges_apply(world, index, move);
  entity_face(entity, world_travel(world, index).x);
}

static inline bool all_negative(Doubles a, Doubles b) {
#ifdef __SSE2__
  return __builtin_ia32_movmskpd(__builtin_ia32_maxpd(a, b)) == 3;
#else
  return a[0] < 0 && a[1] < 0 && b[0] < 0 && b[1] < 0;
#endif
}

static void move_all(World *world) {
  Body *bodies = world->bodies;
  const Point *velocities = world->velocities;
  const uint8_t *traits = world->traits;
  Doubles size = {world->size.x, world->size.y};
  int always = world->blocked.count > 0 ? TRAIT_BUSY : 0;
  for (int i = 0, count = world->count; i < count; i++) {
    if ((traits[i] | always) & (TRAIT_BUSY | TRAIT_DEAD)) {
      if (!(traits[i] & TRAIT_DEAD)) step_fully(world, i);
      continue;
    }
    Doubles centre = *(Doubles *)&bodies[i].centre += *(const Doubles *)&velocities[i];
    Doubles half = *(Doubles *)&bodies[i].half;
    bool is_inside = all_negative(half - centre, centre - (size - half));
    if (__builtin_expect(!is_inside, 0) && traits[i] & TRAIT_BOUNDED)
      edges_apply(world, i, velocities[i]);
  }
}

void world_step(World *world) {
  world->events.count = world->agenda.count = world->next_event = 0;
  crowd_measure(world);
  if (world->handlers.count > 0 && world->blocked.count == 0) /* step_fully notes the others' */
    for (int i = 0; i < world->count; i++)
      if (!(world->traits[i] & TRAIT_BUSY)) world->origins[i] = world->bodies[i].centre;
  move_all(world);
  for (int i = 0; i < world->groups.count; i++) group_note_move(world, &world->groups.items[i]);
  solids_resolve(world);
  contacts_gather(world);
  if (!ranking_sort(&world->agenda, &world->spare)) world_fail(world, OUT_OF_MEMORY);
}
