#include "world/world.h"

#include "world/motion.h"

void world_release(World *world) {
  for (int i = 0; i < world->count; i++) motions_stop(&world->entities[i], MOTION_ANY);
  for (int i = 0; i < world->groups.count; i++) {
    ARRAY_FREE(&world->groups.items[i].members);
    grid_free(&world->groups.items[i].grid);
  }
  for (int i = 0; i < world->handlers.count; i++) ARRAY_FREE(&world->handlers.items[i].touching);
  void *blocks[] = {
      world->bodies,          world->velocities,    world->origins,        world->traits,
      world->entities,        world->groups.items,  world->solids.items,   world->handlers.items,
      world->events.items,    world->agenda.items,  world->nearby.items,   world->found.items,
      world->probes.items,    world->blows.items,   world->meetings.items, world->touching.items,
      world->pressures.items, world->ranking.items, world->spare.items,    world->serials};
  for (int i = 0; i < COUNT_OF(blocks); i++) free(blocks[i]);
  path_free(&world->path);
  *world = (World){0};
}

int world_add_group(World *world) {
  if (world->groups.count == WORLD_MAX_GROUPS) world_fail(world, "a world has at most 4096 groups");
  else if (!ARRAY_PUSH(&world->groups, (Group){0})) world_fail(world, OUT_OF_MEMORY);
  else return world->groups.count - 1;
  return -1;
}

static bool make_room(World *world) {
  if (world->count - world->dead == WORLD_MAX_ENTITIES)
    return world_fail(world, "a world holds at most 8388608 entities");
  if (world->count == world->capacity) world_close_gaps(world);
  if (world->count < world->capacity) return true;
  const struct {
    void *address;
    size_t size;
  } columns[] = {{&world->bodies, sizeof(Body)},      {&world->velocities, sizeof(Point)},
                 {&world->origins, sizeof(Point)},    {&world->traits, sizeof(uint8_t)},
                 {&world->serials, sizeof(uint64_t)}, {&world->entities, sizeof(Entity)}};
  int capacity = 0;
  for (int i = 0; i < COUNT_OF(columns); i++) {
    capacity = world->capacity;
    if (!array_grow(columns[i].address, &capacity, world->count + 1, columns[i].size))
      return world_fail(world, OUT_OF_MEMORY);
  }
  world->capacity = capacity;
  return true;
}

static bool is_busy(const Entity *entity) {
  const Animation *animation = entity_animation(entity);
  return entity->acceleration.x != 0 || entity->acceleration.y != 0 || entity->drag != 0 ||
         entity->spin != 0 || entity->motions || entity->separation > 0 || entity->lifetime >= 0 ||
         entity->edges == EDGES_DESTROY || entity->edges == EDGES_CLAMP || entity->on_ground ||
         entity->wall_on_left || entity->wall_on_right || entity->facing ||
         (animation && (animation->count > 1 || animation->ending != ENDING_LOOP));
}

void world_note_change(World *world, int index) {
  const Entity *entity = &world->entities[index];
  world->traits[index] = (entity->is_round ? TRAIT_ROUND : 0) |
                         (entity->has_map ? TRAIT_TILES : 0) | (is_busy(entity) ? TRAIT_BUSY : 0) |
                         (entity->edges != EDGES_NONE ? TRAIT_BOUNDED : 0);
  if (entity->separation > 0) world->groups.items[entity->group].separates = true;
}

void world_note_move(World *world, int index) {
  group_note_move(&world->groups.items[world->entities[index].group]);
}

/* The position of the first member whose index is at least this. */
static int seek_member(const Group *group, int index) {
  int low = 0, high = group->members.count;
  if (high == 0 || group->members.items[high - 1] < index) return high;
  while (low < high) {
    int middle = (low + high) / 2;
    if (group->members.items[middle] < index) low = middle + 1;
    else high = middle;
  }
  return low;
}

static bool join(World *world, Group *group, int index) {
  if (!ARRAY_RESERVE(&group->members, 1)) return world_fail(world, OUT_OF_MEMORY);
  int at = seek_member(group, index), *members = group->members.items;
  memmove(members + at + 1, members + at, (group->members.count++ - at) * sizeof(int));
  members[at] = index;
  group->count++;
  group_note_move(group);
  return true;
}

int world_spawn(World *world, const EntityDraft *draft) {
  if (!make_room(world) || !join(world, &world->groups.items[draft->entity.group], world->count))
    return -1;
  int index = world->count++;
  world->bodies[index] = draft->body;
  world->velocities[index] = draft->velocity;
  world->entities[index] = draft->entity;
  world->serials[index] = ++world->last_serial;
  world_note_change(world, index);
  return index;
}

bool world_set_group(World *world, int index, int group) {
  Entity *entity = &world->entities[index];
  if (entity->group == group) return true;
  if (!join(world, &world->groups.items[group], index)) return false;
  Group *old = &world->groups.items[entity->group];
  int at = seek_member(old, index), *members = old->members.items;
  memmove(members + at, members + at + 1, (--old->members.count - at) * sizeof(int));
  old->count--;
  group_note_move(old);
  entity->group = (uint16_t)group;
  return true;
}

void world_destroy(World *world, int index) {
  Entity *entity = &world->entities[index];
  motions_stop(entity, MOTION_ANY);
  world->groups.items[entity->group].count--;
  world->traits[index] = TRAIT_DEAD;
  world->dead++;
}

EntityDraft world_copy(const World *world, int index) {
  EntityDraft copy = {world->bodies[index], world->velocities[index], world->entities[index]};
  copy.entity.motions = NULL;
  return copy;
}

void world_close_gaps(World *world) {
  if (world->dead <= world->count / 4) return;
  for (int i = 0; i < world->groups.count; i++) {
    world->groups.items[i].members.count = 0;
    group_note_move(&world->groups.items[i]);
  }
  int kept = 0;
  for (int i = 0; i < world->count; i++) {
    if (world_is_dead(world, i)) continue;
    world->bodies[kept] = world->bodies[i];
    world->velocities[kept] = world->velocities[i];
    world->traits[kept] = world->traits[i];
    world->serials[kept] = world->serials[i];
    world->entities[kept] = world->entities[i];
    Group *group = &world->groups.items[world->entities[kept].group];
    group->members.items[group->members.count++] = kept++;
  }
  world->count = kept;
  world->dead = 0;
}

int world_seek(const World *world, uint64_t serial) {
  int low = 0, high = world->count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (world->serials[middle] < serial) low = middle + 1;
    else high = middle;
  }
  return low;
}

int world_next(const World *world, int group, int index) {
  if (group == ANY_GROUP) {
    while (index < world->count && world_is_dead(world, index)) index++;
    return index < world->count ? index : -1;
  }
  const Group *within = &world->groups.items[group];
  if (index < world->count && !world_is_dead(world, index) && world->entities[index].group == group)
    return index;
  for (int at = seek_member(within, index); at < within->members.count; at++)
    if (!world_is_dead(world, within->members.items[at])) return within->members.items[at];
  return -1;
}

/* SplitMix64. */
double world_random(World *world, double low, double high) {
  uint64_t bits = world->random += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return low + (high - low) * ((double)((bits ^ bits >> 31) >> 11) * 0x1p-53);
}
