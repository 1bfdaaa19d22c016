#include "world/query.h"

#include "world/broad_phase.h"
#include "world/narrow_phase.h"

typedef struct {
  const World *world;
  int64_t count;
} Tally;

static bool count_pairs(void *visitor, const Pair *pairs, int count) {
  Tally *tally = visitor;
  const World *world = tally->world;
  int touching = 0;
  for (int i = 0; i < count; i++) {
    __builtin_prefetch(&world->bodies[pairs[i].a]);
    __builtin_prefetch(&world->bodies[pairs[i].b]);
  }
  for (int i = 0; i < count; i++) touching += entities_touch(world, pairs[i].a, pairs[i].b);
  tally->count += touching;
  return true;
}

int64_t world_count_pairs(World *world, int a, int b) {
  Tally tally = {world, 0};
  int64_t counted = search_uncounted_pairs(world, a, b, count_pairs, &tally);
  return counted + tally.count;
}

void world_query(World *world, const Figure *figure, int group, int except) {
  search_region(world, group, figure_bounds(figure), GRID_POSITIONS);
  SortList *sorted = &world->sorted;
  sorted->count = world->found.count = 0;
  bool has_room = ARRAY_RESERVE(sorted, world->nearby.count) &&
                  ARRAY_RESERVE(&world->found, world->nearby.count);
  for (int i = 0; has_room && i < world->nearby.count; i++) {
    int index = world->nearby.items[i];
    Figure other = world_figure(world, index);
    if (index != except && figures_within(figure, &other, 0, NULL))
      sorted->items[sorted->count++] = (SortItem){index, index};
  }
  if (!has_room || !sort_list(sorted, &world->spare)) world_fail(world, OUT_OF_MEMORY);
  for (int i = 0; i < sorted->count; i++)
    world->found.items[world->found.count++] = world_ref(world, sorted->items[i].value);
}

/* Branch and bound, for the first hit of a sweep. It halves any region that holds many entities,
 * and takes the nearer half first, so that it seldom has to look at the other. */
typedef struct {
  World *world;
  int group, except;
  int halvings; /* how many more it may make; past that, one plain search is quicker */
  int best;     /* an index, or -1 */
  double least; /* its time */
} BestSearch;

static const double SMALLEST_REGION = 4, FIRST_REACH = 48;
enum { FEW = 64 };        /* a group this small is quickest searched one by one */
enum { PLAIN_SCANS = 6 }; /* so many cost about as much as building a grid and a tree */

static BestSearch start_search(World *world, int group, int except, double least) {
  return (BestSearch){world, group, except, 64 + world_count(world, group) / 32, -1, least};
}

/* Fills world->nearby; or gives false, and then the caller is to halve the region. */
static bool look_in(BestSearch *search, Bounds region, bool can_halve) {
  if (!can_halve) search_region(search->world, search->group, region, GRID_POSITIONS);
  else if (!search_sparse_region(search->world, search->group, region)) {
    search->halvings--;
    return false;
  }
  return true;
}

static bool take_if_better(BestSearch *search, int index, double measure) {
  if (measure > search->least ||
      (measure == search->least && search->best >= 0 && index > search->best))
    return false;
  search->best = index;
  search->least = measure;
  return true;
}

typedef struct {
  BestSearch search;
  const Figure *figure;
  Point move;
  Contact *contact;
} Sweep;

/* NOLINTNEXTLINE(misc-no-recursion): about 30 deep at most */
static void sweep_between(Sweep *sweep, double from, double to, bool may_halve) {
  BestSearch *search = &sweep->search;
  if (from > search->least || (may_halve && search->halvings < 0)) return;
  Bounds start =
      bounds_moved(figure_bounds(sweep->figure), sweep->move.x * from, sweep->move.y * from);
  Point leg = point_scale(sweep->move, to - from);
  Point half = {(start.right - start.left) / 2, (start.bottom - start.top) / 2};
  bool is_long = fabs(leg.x) > half.x + SMALLEST_REGION || fabs(leg.y) > half.y + SMALLEST_REGION;
  if (!look_in(search, bounds_swept(start, leg), may_halve && is_long)) {
    sweep_between(sweep, from, (from + to) / 2, true);
    sweep_between(sweep, (from + to) / 2, to, true);
    return;
  }
  const World *world = search->world;
  for (int i = 0; i < world->nearby.count; i++) {
    int index = world->nearby.items[i];
    Figure other = world_figure(world, index);
    Contact found;
    if (index != search->except && index != search->best &&
        figures_sweep(sweep->figure, sweep->move, &other, &found) &&
        take_if_better(search, index, found.time))
      *sweep->contact = found;
  }
}

int world_sweep(World *world, const Figure *figure, Point move, int group, int except,
                Contact *contact) {
  Sweep sweep = {start_search(world, group, except, 1), figure, move, contact};
  double to = world_count(world, group) <= FEW
                  ? 1
                  : FIRST_REACH / max_double(point_length(move), FIRST_REACH);
  sweep_between(&sweep, 0, to, true);
  while (to < sweep.search.least) {
    double from = to;
    to = min_double(3 * to, 1);
    sweep_between(&sweep, from, to, true);
  }
  if (sweep.search.halvings < 0) sweep_between(&sweep, 0, sweep.search.least, false);
  return sweep.search.best;
}

typedef struct {
  const World *world;
  int unwanted_flags;
} Wanted;

static bool is_gone(const void *context, int index) {
  const Wanted *wanted = context;
  return wanted->world->flags[index] & wanted->unwanted_flags;
}

static void consider_each(const World *world, const int *indexes, int count,
                          NearestSearch *search) {
  for (int i = 0; i < count; i++)
    nearest_consider(search, world->bodies[indexes[i]].centre, indexes[i]);
}

/* The tree lasts as long as the grid, and like it, leaves out those that have moved since. */
static bool prepare_tree(World *world, Group *group) {
  bool has_tree = group->tree.points.count > 0;
  group->far_tests += has_tree ? group->moved.count : group->count;
  if (group->count <= FEW || group->far_tests <= (int64_t)PLAIN_SCANS * group->count)
    return has_tree;
  if (!group_prepare(world, group, GRID_POSITIONS) || !ARRAY_FIT(&group->tree.points, group->count))
    return false;
  group->far_tests = group->tree.nodes.count = 0;
  group->tree.points.count = group->count;
  for (int i = 0; i < group->count; i++) {
    int index = group->members.items[i];
    group->tree.points.items[i] = (TreePoint){world->bodies[index].centre, index};
  }
  return true;
}

static void search_far(World *world, Group *group, Wanted *wanted, NearestSearch *search) {
  if (!prepare_tree(world, group)) {
    consider_each(world, group->members.items, group->members.count, search);
    return;
  }
  consider_each(world, group->moved.items, group->moved.count, search);
  wanted->unwanted_flags |= FLAG_MOVED;
  point_tree_search(&group->tree, search);
  wanted->unwanted_flags &= ~FLAG_MOVED;
}

/* Tries the grid first, since the nearest is most often close by. False if that settles nothing. It
 * is no use for polygons, whose x, y may lie outside their boxes. */
static bool search_near(World *world, const Group *group, int number, NearestSearch *search) {
  if (group->count <= FEW || group->has_odd_bounds || group->grid_state == GRID_STALE) return false;
  double reach = min_double(FIRST_REACH, sqrt(search->least));
  if (!search_sparse_region(world, number, bounds_around(search->point, (Point){reach, reach})))
    return false;
  consider_each(world, world->nearby.items, world->nearby.count, search);
  return sqrt(search->least) <= reach;
}

int world_nearest(World *world, Point point, double range, int group, int except) {
  Wanted wanted = {world, FLAG_DEAD};
  NearestSearch search = {point, range * range, -1, except, is_gone, &wanted};
  int last = group == ANY_GROUP ? world->groups.count - 1 : group;
  for (int i = max_int(group, 0); i <= last; i++) {
    Group *within = &world->groups.items[i];
    if (within->count > 0 && !search_near(world, within, i, &search))
      search_far(world, within, &wanted, &search);
  }
  return search.best;
}
