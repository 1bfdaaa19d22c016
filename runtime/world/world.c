#include "world/world.h"

#include "world/motion.h"

void world_release(World *world) {
  for (int i = 0; i < world->groups.count; i++) {
    ARRAY_FREE(&world->groups.items[i].members);
    ARRAY_FREE(&world->groups.items[i].loose);
    ARRAY_FREE(&world->groups.items[i].rules);
    grid_free(&world->groups.items[i].grid);
  }
  for (int i = 0; i < world->handlers.count; i++) ARRAY_FREE(&world->handlers.items[i].touching);
  void *blocks[] = {
      world->bodies,       world->velocities,   world->origins,           world->traits,
      world->entities,     world->groups.items, world->blocked.items,     world->handlers.items,
      world->events.items, world->agenda.items, world->nearby.items,      world->found.items,
      world->probes.items, world->blows.items,  world->meetings.items,    world->touching.items,
      world->parts.sets,   world->parts.starts, world->parts.words.items, world->ranking.items,
      world->spare.items,  world->serials};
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
  if (world->count < world->capacity) return true;
  const struct {
    void *address;
    size_t size;
  } columns[] = {{&world->bodies, sizeof(Body)},        {&world->velocities, sizeof(Point)},
                 {&world->origins, sizeof(Point)},      {&world->traits, sizeof(uint8_t)},
                 {&world->serials, sizeof(uint64_t)},   {&world->entities, sizeof(Entity)},
                 {&world->parts.sets, sizeof(PartSet)}, {&world->parts.starts, sizeof(int)}};
  int capacity = 0;
  for (int i = 0; i < COUNT_OF(columns); i++)
    if (!grow_snugly(columns[i].address, &capacity, world->count + 1, columns[i].size))
      return world_fail(world, OUT_OF_MEMORY);
  world->capacity = capacity;
  return true;
}

void *world_own_part(World *world, int index, PartKind kind) {
  parts_close_gaps(&world->parts, world->count);
  void *part = parts_own(&world->parts, index, kind);
  if (!part) world_fail(world, OUT_OF_MEMORY);
  return part;
}

static bool is_busy(const World *world, int index) {
  const Entity *entity = &world->entities[index];
  const Forces *forces = parts_read(&world->parts, index, PART_FORCES);
  return forces->acceleration.x != 0 || forces->acceleration.y != 0 || forces->drag != 0 ||
         world_turn(world, index)->spin != 0 || has_motions(world, index) ||
         entity->lifetime >= 0 || entity->edges == EDGES_DESTROY || entity->edges == EDGES_CLAMP ||
         entity->on_ground || entity->wall_on_left || entity->wall_on_right || entity->facing ||
         (entity_animation(entity) && sheet_is_cut(entity->sheet));
}

void world_note_change(World *world, int index) {
  const Entity *entity = &world->entities[index];
  world->traits[index] =
      (world->traits[index] & TRAIT_LOOSE) | (entity->is_round ? TRAIT_ROUND : 0) |
      (entity->has_map ? TRAIT_TILES : 0) | (is_busy(world, index) ? TRAIT_BUSY : 0) |
      (entity->edges != EDGES_NONE ? TRAIT_BOUNDED : 0);
  if (is_separating(world, index)) world->groups.items[entity->group].separates = true;
}

void group_note_move(World *world, Group *group) {
  for (int i = 0; i < group->loose.count; i++) world->traits[group->loose.items[i]] &= ~TRAIT_LOOSE;
  group->loose.count = 0;
  group->grid_state = GRID_STALE;
  group->walked = 0;
}

/* The grid still serves for the others, so a game may move, spawn and query by turns. */
void world_note_move(World *world, int index) {
  Group *group = &world->groups.items[world->entities[index].group];
  if (group->grid_state == GRID_STALE || world->traits[index] & TRAIT_LOOSE) return;
  if (group->loose.count < group->count / 4 && ARRAY_PUSH(&group->loose, index))
    world->traits[index] |= TRAIT_LOOSE;
  else group_note_move(world, group);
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
  return true;
}

/* Gives the entity at `index` those of the parts that are not as by default. */
static bool take_parts(World *world, int index, const FieldParts *parts) {
  world->parts.sets[index] = 0;
  for (PartKind kind = 0; kind < PART_STEERING; kind++) {
    const void *given = field_part(parts, kind);
    if (memcmp(given, field_part(&DEFAULT_PARTS, kind), part_size(kind)) == 0) continue;
    void *own = parts_own(&world->parts, index, kind);
    if (!own) return world_fail(world, OUT_OF_MEMORY);
    memcpy(own, given, part_size(kind));
  }
  return true;
}

int world_spawn(World *world, const EntityDraft *draft) {
  if (!make_room(world)) return -1;
  parts_close_gaps(&world->parts, world->count);
  if (!take_parts(world, world->count, &draft->parts) ||
      !join(world, &world->groups.items[draft->entity.group], world->count)) {
    parts_drop(&world->parts, world->count, ALL_PARTS);
    return -1;
  }
  int index = world->count++;
  world->bodies[index] = draft->body;
  world->velocities[index] = draft->velocity;
  world->entities[index] = draft->entity;
  world->serials[index] = ++world->last_serial;
  world->traits[index] = 0;
  world_note_change(world, index);
  world_note_move(world, index);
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
  group_note_move(world, old);
  group_note_move(world, &world->groups.items[group]);
  entity->group = (uint16_t)group;
  return true;
}

void world_destroy(World *world, int index) {
  parts_drop(&world->parts, index, ALL_PARTS);
  world->groups.items[world->entities[index].group].count--;
  world->traits[index] = TRAIT_DEAD;
  world->dead++;
}

EntityDraft world_copy(const World *world, int index) {
  const Forces *forces = parts_read(&world->parts, index, PART_FORCES);
  FieldParts parts = {*forces, *world_turn(world, index), *world_placement(world, index)};
  return (EntityDraft){world->bodies[index], world->velocities[index], parts,
                       world->entities[index]};
}

void world_close_gaps(World *world) {
  for (int i = 0; i < world->groups.count; i++) {
    world->groups.items[i].members.count = 0;
    group_note_move(world, &world->groups.items[i]);
  }
  int kept = 0;
  for (int i = 0; i < world->count; i++) {
    if (world_is_dead(world, i)) continue;
    world->bodies[kept] = world->bodies[i];
    world->velocities[kept] = world->velocities[i];
    world->traits[kept] = world->traits[i];
    world->serials[kept] = world->serials[i];
    world->entities[kept] = world->entities[i];
    world->parts.sets[kept] = world->parts.sets[i];
    if (world->parts.sets[i]) world->parts.starts[kept] = world->parts.starts[i];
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
