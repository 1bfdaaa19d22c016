#include "world/search.h"

#include <limits.h>

enum {
  SMALL_GROUP = 16,
  PLAIN_SEARCHES = 4, /* a grid costs about this many walks through its group */
  GLANCE_BUDGET = 2048,
};

static const int64_t SEARCH_BUDGET = 3300000000;
static const char TOO_CROWDED[] = "too many entities overlap: there are over 100 million pairs";

typedef double Doubles __attribute__((vector_size(16)));
typedef double FourDoubles __attribute__((vector_size(32)));

static Doubles doubles_of(Point point) { return (Doubles){point.x, point.y}; }

/* Rounding to floats keeps the order of numbers, so it loses no overlap. The margin covers the
 * exact tests' own rounding. */
static inline Extent extent_between(Doubles low, Doubles high) {
  FourDoubles sides = __builtin_shufflevector(low - 8 * SKIN, high + 8 * SKIN, 0, 1, 2, 3);
  return __builtin_convertvector(sides, Extent);
}

static inline Extent extent_of(const Body *body, const Point *origin) {
  Doubles centre = doubles_of(body->centre), half = doubles_of(body->half);
  Extent place = extent_between(centre - half, centre + half);
  if (!origin) return place;
  Extent before = extent_between(doubles_of(*origin) - half, doubles_of(*origin) + half);
  return __builtin_shufflevector(extent_least(place, before), extent_most(place, before), 0, 1, 6,
                                 7);
}

static void fill_extents(const World *world, const Group *group, GridState state, Extent *extents) {
  const int *members = group->members.items, count = group->members.count;
  const Body *bodies = world->bodies;
  if (state == GRID_PATHS)
    for (int i = 0; i < count; i++)
      extents[i] = extent_of(&bodies[members[i]], &world->origins[members[i]]);
  else
    for (int i = 0; i < count; i++) extents[i] = extent_of(&bodies[members[i]], NULL);
}

static void drop_dead_members(World *world, Group *group) {
  if (group->count == group->members.count) return;
  int *members = group->members.items, kept = 0;
  for (int i = 0; i < group->members.count; i++) {
    members[kept] = members[i];
    kept += !world_is_dead(world, members[i]);
  }
  group->members.count = kept;
  if (group->grid_state != GRID_STALE) group_note_move(world, group);
}

bool group_prepare(World *world, Group *group, GridState needed) {
  drop_dead_members(world, group);
  if (group->grid_state >= needed && group->loose.count == 0) return true;
  Grid *grid = &group->grid;
  group_note_move(world, group);
  if (!ARRAY_FIT(&grid->boxes, group->count + GRID_PADDING))
    return world_fail(world, OUT_OF_MEMORY);
  grid->boxes.count = group->count;
  fill_extents(world, group, needed, grid->boxes.items);
  if (!grid_build(grid)) return world_fail(world, OUT_OF_MEMORY);
  group->grid_state = needed;
  return true;
}

static void start_search(Search *search, int longest_run, VisitPairs *visit, void *visitor) {
  search->visit = visit;
  search->visitor = visitor;
  search->longest_run = longest_run;
  search->budget = SEARCH_BUDGET;
  search->has_ended = false;
}

void search_within(World *world, const Group *group, int longest_run, VisitPairs *visit,
                   void *visitor) {
  Search search;
  start_search(&search, longest_run, visit, visitor);
  world->scanner->within(&group->grid, &search);
  if (search.budget < 0) world_fail(world, TOO_CROWDED);
}

typedef struct {
  const Group *a, *b;
  bool is_swapped;
  VisitPairs *visit;
  void *visitor;
} Translation;

static bool visit_as_indexes(void *visitor, const Pair *pairs, int count) {
  const Translation *to = visitor;
  const int *a = to->a->members.items, *b = to->b->members.items;
  Pair indexes[COUNT_OF(((Search *)NULL)->pairs)];
  for (int i = 0; i < count; i++) {
    indexes[i] = to->is_swapped ? (Pair){a[pairs[i].b], b[pairs[i].a]}
                                : (Pair){a[pairs[i].a], b[pairs[i].b]};
  }
  return count == 0 || to->visit(to->visitor, indexes, count);
}

void search_pairs(World *world, int a, int b, GridState needed, VisitPairs *visit, void *visitor) {
  Group *first = &world->groups.items[a], *second = &world->groups.items[b];
  if (first->count == 0 || second->count == 0) return;
  Translation translation = {first, second, first->count > second->count, visit, visitor};
  Group *larger = translation.is_swapped ? first : second;
  Group *smaller = translation.is_swapped ? second : first;
  if (!group_prepare(world, larger, needed)) return;
  if (a == b) {
    search_within(world, larger, INT_MAX, visit_as_indexes, &translation);
    return;
  }
  drop_dead_members(world, smaller);
  if (!ARRAY_RESERVE(&world->probes, smaller->count)) {
    world_fail(world, OUT_OF_MEMORY);
    return;
  }
  fill_extents(world, smaller, needed, world->probes.items);
  Search search;
  start_search(&search, INT_MAX, visit_as_indexes, &translation);
  world->scanner->against(&larger->grid, world->probes.items, smaller->count, &search);
  if (search.budget < 0) world_fail(world, TOO_CROWDED);
}

static bool holds_only_circles(const World *world, const Group *group) {
  int traits = TRAIT_ROUND;
  for (int i = 0; i < group->members.count; i++) traits &= world->traits[group->members.items[i]];
  return traits;
}

int64_t search_uncounted_pairs(World *world, int a, int b, VisitPairs *visit, void *visitor) {
  Group *group = &world->groups.items[a];
  if (a != b || group->count == 0 || !group_prepare(world, group, GRID_PLACES) ||
      group->grid_state != GRID_PLACES || !holds_only_circles(world, group)) {
    search_pairs(world, a, b, GRID_PLACES, visit, visitor);
    return 0;
  }
  Translation translation = {group, group, false, visit, visitor};
  Search search;
  start_search(&search, INT_MAX, visit_as_indexes, &translation);
  int64_t count = world->scanner->count_circles(&group->grid, &search);
  if (search.budget < 0) world_fail(world, TOO_CROWDED);
  return count;
}

typedef struct {
  World *world;
  const Group *group;
} Gathering;

static bool gather_one(World *world, int index, int unwanted_traits) {
  return world->traits[index] & unwanted_traits || ARRAY_PUSH(&world->nearby, index) ||
         world_fail(world, OUT_OF_MEMORY);
}

static bool gather_pairs(void *visitor, const Pair *pairs, int count) {
  const Gathering *into = visitor;
  for (int i = 0; i < count; i++)
    if (!gather_one(into->world, into->group->members.items[pairs[i].b], TRAIT_DEAD | TRAIT_LOOSE))
      return false;
  return true;
}

static void walk(World *world, const int *indexes, int count, Extent box, GridState needed) {
  for (int i = 0; i < count; i++) {
    int index = indexes[i];
    Extent own =
        extent_of(&world->bodies[index], needed == GRID_PATHS ? &world->origins[index] : NULL);
    if ((own[0] <= box[2]) & (own[1] <= box[3]) & (own[2] >= box[0]) & (own[3] >= box[1]))
      gather_one(world, index, TRAIT_DEAD);
  }
}

static bool search_group(World *world, Group *group, Extent box, GridState needed, int64_t budget) {
  if (group->count == 0) return true;
  group->walked += group->grid_state >= needed ? group->loose.count : group->count;
  if (group->count > SMALL_GROUP && group->walked > (int64_t)PLAIN_SEARCHES * group->count)
    group_prepare(world, group, needed);
  if (group->grid_state < needed) {
    drop_dead_members(world, group);
    walk(world, group->members.items, group->members.count, box, needed);
    return true;
  }
  Search search;
  Gathering gathering = {world, group};
  start_search(&search, INT_MAX, gather_pairs, &gathering);
  search.budget = budget;
  world->scanner->against(&group->grid, &box, 1, &search);
  if (search.budget < 0) return false;
  walk(world, group->loose.items, group->loose.count, box, needed);
  return true;
}

static bool search_groups(World *world, int group, Bounds region, GridState needed,
                          int64_t budget) {
  Extent box =
      extent_between((Doubles){region.left, region.top}, (Doubles){region.right, region.bottom});
  int last = group == ANY_GROUP ? world->groups.count - 1 : group;
  world->nearby.count = 0;
  for (int i = max_int(group, 0); i <= last; i++)
    if (!search_group(world, &world->groups.items[i], box, needed, budget)) return false;
  return true;
}

void search_region(World *world, int group, Bounds region, GridState needed) {
  search_groups(world, group, region, needed, INT64_MAX);
}

bool search_glance(World *world, int group, Bounds region) {
  return search_groups(world, group, region, GRID_PLACES, GLANCE_BUDGET);
}
