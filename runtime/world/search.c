#include "world/search.h"

#include <limits.h>

enum {
  SMALL_GROUP = 16,
  PLAIN_SEARCHES = 4, /* a grid costs about this many walks through its group */
};

static const int64_t SEARCH_BUDGET = (int64_t)1 << 33;
static const char TOO_CROWDED[] =
    "too many entities overlap: there are hundreds of millions of pairs";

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

static void drop_dead_members(const World *world, Group *group) {
  if (group->count == group->members.count) return;
  int *members = group->members.items, kept = 0;
  for (int i = 0; i < group->members.count; i++) {
    members[kept] = members[i];
    kept += !world_is_dead(world, members[i]);
  }
  group->members.count = kept;
  group->grid_state = GRID_STALE;
}

bool group_prepare(World *world, Group *group, GridState needed) {
  drop_dead_members(world, group);
  if (group->grid_state >= needed) return true;
  Grid *grid = &group->grid;
  group->grid_state = GRID_STALE;
  grid->boxes.count = 0;
  if (!ARRAY_RESERVE(&grid->boxes, group->count + GRID_PADDING))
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

static void search_against(World *world, const Group *group, const Extent *boxes, int count,
                           VisitPairs *visit, void *visitor) {
  Search search;
  start_search(&search, INT_MAX, visit, visitor);
  world->scanner->against(&group->grid, boxes, count, &search);
  if (search.budget < 0) world_fail(world, TOO_CROWDED);
}

typedef struct {
  const Body *bodies;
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
    __builtin_prefetch(&to->bodies[indexes[i].a]);
    __builtin_prefetch(&to->bodies[indexes[i].b]);
  }
  return count == 0 || to->visit(to->visitor, indexes, count);
}

void search_pairs(World *world, int a, int b, GridState needed, VisitPairs *visit, void *visitor) {
  Group *first = &world->groups.items[a], *second = &world->groups.items[b];
  if (first->count == 0 || second->count == 0) return;
  Translation translation = {world->bodies, first,  second, first->count > second->count,
                             visit,         visitor};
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
  search_against(world, larger, world->probes.items, smaller->count, visit_as_indexes,
                 &translation);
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
  Translation translation = {world->bodies, group, group, false, visit, visitor};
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

static bool gather_one(World *world, int index) {
  return world_is_dead(world, index) || ARRAY_PUSH(&world->nearby, index) ||
         world_fail(world, OUT_OF_MEMORY);
}

static bool gather_pairs(void *visitor, const Pair *pairs, int count) {
  const Gathering *into = visitor;
  for (int i = 0; i < count; i++)
    if (!gather_one(into->world, into->group->members.items[pairs[i].b])) return false;
  return true;
}

static void search_group(World *world, Group *group, Extent box, GridState needed) {
  if (group->count == 0) return;
  if (group->grid_state >= needed ||
      (group->count > SMALL_GROUP && ++group->plain_searches > PLAIN_SEARCHES &&
       group_prepare(world, group, needed))) {
    search_against(world, group, &box, 1, gather_pairs, &(Gathering){world, group});
    return;
  }
  drop_dead_members(world, group);
  for (int i = 0; i < group->members.count; i++) {
    int index = group->members.items[i];
    Extent own =
        extent_of(&world->bodies[index], needed == GRID_PATHS ? &world->origins[index] : NULL);
    if ((own[0] <= box[2]) & (own[1] <= box[3]) & (own[2] >= box[0]) & (own[3] >= box[1]))
      gather_one(world, index);
  }
}

void search_region(World *world, int group, Bounds region, GridState needed) {
  Extent box =
      extent_between((Doubles){region.left, region.top}, (Doubles){region.right, region.bottom});
  int last = group == ANY_GROUP ? world->groups.count - 1 : group;
  for (int i = max_int(group, 0); i <= last; i++)
    search_group(world, &world->groups.items[i], box, needed);
}

Pieces pieces_of(const World *world, int index, Point centre, Bounds region, Point move) {
  Pieces pieces = {.figure = world_figure(world, index)};
  pieces.figure.centre = centre;
  if (!(world->traits[index] & TRAIT_TILES)) return pieces;
  pieces.map = world->entities[index].map;
  pieces.corner = point_sub(centre, world->bodies[index].half);
  pieces.region = region;
  pieces.move = move;
  Box range = tile_map_range(pieces.map, pieces.corner, bounds_swept(region, move));
  pieces.next_row = range.top;
  pieces.end_row = range.bottom;
  pieces.figure.core = point_scale(pieces.map->tile_size, 0.5);
  return pieces;
}

/* Only the columns that the region passes while it is in the row, so that a long diagonal is cheap.
 */
static void start_row(Pieces *pieces) {
  Bounds region = pieces->region;
  Point move = pieces->move;
  double height = pieces->map->tile_size.y, top = pieces->corner.y + pieces->next_row++ * height;
  double one = move.y == 0 ? 0 : clamp((top - 1 - region.bottom) / move.y, 0, 1);
  double other = move.y == 0 ? 1 : clamp((top + height + 1 - region.top) / move.y, 0, 1);
  region =
      bounds_union(bounds_moved(region, move.x * one, 0), bounds_moved(region, move.x * other, 0));
  Box range = tile_map_range(pieces->map, pieces->corner, region);
  pieces->next_column = range.left;
  pieces->end_column = range.right;
}

bool pieces_next(Pieces *pieces) {
  const TileMap *map = pieces->map;
  if (!map) return pieces->next_row++ == 0;
  while (pieces->next_column < pieces->end_column || pieces->next_row < pieces->end_row) {
    if (pieces->next_column >= pieces->end_column) {
      start_row(pieces);
      continue;
    }
    int column = pieces->next_column++, row = pieces->next_row - 1;
    TileKind kind = map->kinds[*tile_at(map, column, row)];
    if (kind == TILE_PASSABLE) continue;
    pieces->figure.centre = point_add(
        pieces->corner, (Point){(column + 0.5) * map->tile_size.x, (row + 0.5) * map->tile_size.y});
    pieces->column = column + 1;
    pieces->row = row + 1;
    pieces->is_one_way = kind == TILE_ONE_WAY;
    return true;
  }
  return false;
}

bool touch_entity(const World *world, Figure figure, int index, Contact *contact) {
  bool touches = false;
  Pieces pieces =
      pieces_of(world, index, world->bodies[index].centre, figure_bounds(figure), (Point){0, 0});
  while (pieces_next(&pieces)) {
    if (!figures_touch(figure, pieces.figure)) continue;
    if (!contact) return true;
    Contact found = figures_contact(figure, pieces.figure);
    found.depth = max_double(found.depth, 0);
    found.column = pieces.column;
    found.row = pieces.row;
    if (!touches || found.depth > contact->depth) *contact = found;
    touches = true;
  }
  return touches;
}

bool sweep_entity(const World *world, Figure figure, Point move, int index, Point centre,
                  Contact *contact) {
  double first = INFINITY;
  Pieces pieces = pieces_of(world, index, centre, figure_bounds(figure), move);
  while (pieces_next(&pieces)) {
    double time = figures_meet(figure, move, pieces.figure);
    if (time >= first) continue;
    first = time;
    *contact = figures_contact_at(figure, move, pieces.figure, time);
    contact->column = pieces.column;
    contact->row = pieces.row;
  }
  return first <= 1;
}

bool entities_contact(const World *world, int a, int b, Contact *contact) {
  if (!(world->traits[a] & ~world->traits[b] & TRAIT_TILES))
    return touch_entity(world, world_figure(world, a), b, contact);
  bool touches = touch_entity(world, world_figure(world, b), a, contact);
  if (touches && contact) contact_reverse(contact);
  return touches;
}
