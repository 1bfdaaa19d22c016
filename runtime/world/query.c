#include "world/query.h"

#include "world/pieces.h"
#include "world/search.h"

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
  int64_t settled = search_uncounted_pairs(world, a, b, count_pairs, &tally);
  return settled + tally.count;
}

void world_query(World *world, Figure figure, int group, int except) {
  search_region(world, group, figure_bounds(figure), GRID_PLACES);
  Ranking *ranking = &world->ranking;
  ranking->count = world->found.count = 0;
  bool has_room = ARRAY_RESERVE(ranking, world->nearby.count) &&
                  ARRAY_RESERVE(&world->found, world->nearby.count);
  for (int i = 0; has_room && i < world->nearby.count; i++) {
    int index = world->nearby.items[i];
    if (index != except && touch_entity(world, figure, index, NULL))
      ranking->items[ranking->count++] = (Ranked){index, index};
  }
  if (!has_room || !ranking_sort(ranking, &world->spare)) world_fail(world, OUT_OF_MEMORY);
  for (int i = 0; i < ranking->count; i++)
    world->found.items[world->found.count++] = world_ref(world, ranking->items[i].value);
}

/* The search for the first or the nearest. It halves any region that holds many and takes the more
 * promising half first, so that it seldom has to look at the other. */
typedef struct {
  World *world;
  int group, except;
  int halvings; /* left. Halving is no use among heaps and giants; then one plain search follows */
  int best;     /* an index, or -1 */
  double least; /* its time, or the square of its distance */
} Hunt;

static const double SMALLEST_REGION = 4, FIRST_REACH = 48;
enum { FEW = 64 }; /* so many are quickest tried in one go */

static int population(const World *world, int group) {
  return group == ANY_GROUP ? world->count - world->dead : world->groups.items[group].count;
}

static Hunt start_hunt(World *world, int group, int except, double least) {
  return (Hunt){world, group, except, 64 + population(world, group) / 32, -1, least};
}

/* Fills world->nearby; or gives false, and then the caller is to halve the region. */
static bool look_in(Hunt *hunt, Bounds region, bool can_halve) {
  if (!can_halve) search_region(hunt->world, hunt->group, region, GRID_PLACES);
  else if (!search_glance(hunt->world, hunt->group, region)) {
    hunt->halvings--;
    return false;
  }
  return true;
}

static bool take_if_better(Hunt *hunt, int index, double measure) {
  if (measure > hunt->least || (measure == hunt->least && hunt->best >= 0 && index > hunt->best))
    return false;
  hunt->best = index;
  hunt->least = measure;
  return true;
}

typedef struct {
  Hunt hunt;
  Figure figure;
  Point move;
  Contact *contact;
} Sweep;

/* NOLINTNEXTLINE(misc-no-recursion): about 30 deep at most */
static void sweep_between(Sweep *sweep, double from, double to, bool may_halve) {
  Hunt *hunt = &sweep->hunt;
  if (from > hunt->least || (may_halve && hunt->halvings < 0)) return;
  Figure figure = sweep->figure;
  Point part = point_scale(sweep->move, to - from), half = figure_half(figure);
  Bounds start = figure_bounds(figure_moved(figure, point_scale(sweep->move, from)));
  bool is_long = fabs(part.x) > half.x + SMALLEST_REGION || fabs(part.y) > half.y + SMALLEST_REGION;
  if (!look_in(hunt, bounds_swept(start, part), may_halve && is_long)) {
    sweep_between(sweep, from, (from + to) / 2, true);
    sweep_between(sweep, (from + to) / 2, to, true);
    return;
  }
  const World *world = hunt->world;
  for (int i = 0; i < world->nearby.count; i++) {
    int index = world->nearby.items[i];
    Contact found;
    if (index != hunt->except && index != hunt->best &&
        sweep_entity(world, figure, sweep->move, index, world->bodies[index].centre, &found) &&
        take_if_better(hunt, index, found.time))
      *sweep->contact = found;
  }
}

int world_sweep(World *world, Figure figure, Point move, int group, int except, Contact *contact) {
  Sweep sweep = {start_hunt(world, group, except, 1), figure, move, contact};
  double to = population(world, group) <= FEW
                  ? 1
                  : FIRST_REACH / max_double(point_length(move), FIRST_REACH);
  sweep_between(&sweep, 0, to, true);
  while (to < sweep.hunt.least) {
    double from = to;
    to = min_double(3 * to, 1);
    sweep_between(&sweep, from, to, true);
  }
  if (sweep.hunt.halvings < 0) sweep_between(&sweep, 0, sweep.hunt.least, false);
  return sweep.hunt.best;
}

static double square_distance(Point a, Point b) {
  Point offset = point_sub(a, b);
  return point_dot(offset, offset);
}

/* NOLINTNEXTLINE(misc-no-recursion): about 70 deep at most */
static void approach_within(Hunt *hunt, Point point, Bounds region, bool may_halve) {
  Point closest = {clamp(point.x, region.left, region.right),
                   clamp(point.y, region.top, region.bottom)};
  if (square_distance(closest, point) > hunt->least || (may_halve && hunt->halvings < 0)) return;
  double width = region.right - region.left, height = region.bottom - region.top;
  double smallest = SMALLEST_REGION + point_length(closest) * 0x1p-23; /* grids hold floats */
  if (!look_in(hunt, region, may_halve && max_double(width, height) > smallest)) {
    Bounds halves[2] = {region, region};
    if (width > height) halves[0].right = halves[1].left = region.left + width / 2;
    else halves[0].bottom = halves[1].top = region.top + height / 2;
    bool is_in_second = closest.x >= halves[1].left && closest.y >= halves[1].top;
    approach_within(hunt, point, halves[is_in_second], true);
    approach_within(hunt, point, halves[!is_in_second], true);
    return;
  }
  const World *world = hunt->world;
  for (int i = 0; i < world->nearby.count; i++) {
    int index = world->nearby.items[i];
    if (index != hunt->except)
      take_if_better(hunt, index, square_distance(world->bodies[index].centre, point));
  }
}

int world_nearest(World *world, Point point, double range, int group, int except) {
  range = min_double(range, 1e30);
  Hunt hunt = start_hunt(world, group, except, range * range);
  bool are_few = population(world, group) <= FEW;
  for (double reach = FIRST_REACH;;) {
    bool is_last = are_few || hunt.halvings < 0 || reach > 8 * WORLD_MAX_NUMBER;
    double needed = sqrt(hunt.least);
    if (is_last || reach > needed) reach = needed;
    approach_within(&hunt, point, bounds_around(point, (Point){reach, reach}), !is_last);
    if (is_last || (hunt.halvings >= 0 && sqrt(hunt.least) <= reach)) return hunt.best;
    reach *= 4;
  }
}
