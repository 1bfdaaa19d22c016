#include "world/query.h"

#include "world/search.h"

typedef struct {
  const World *world;
  int64_t count;
} Tally;

static bool count_pairs(void *visitor, const Pair *pairs, int count) {
  Tally *tally = visitor;
  const World *world = tally->world;
  int touching = 0;
  for (int i = 0; i < count; i++) touching += entities_touch(world, pairs[i].a, pairs[i].b);
  tally->count += touching;
  return true;
}

int64_t world_count_pairs(World *world, int a, int b) {
  Tally tally = {world, 0};
  int64_t settled = search_uncounted_pairs(world, a, b, count_pairs, &tally);
  return settled + tally.count;
}

static void look_in(World *world, int group, Bounds region) {
  world->nearby.count = 0;
  search_region(world, group, region, GRID_PLACES);
}

void world_query(World *world, Figure figure, int group, int except) {
  look_in(world, group, figure_bounds(figure));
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

int world_sweep(World *world, Figure figure, Point move, int group, int except, Contact *contact) {
  look_in(world, group, bounds_swept(figure_bounds(figure), move));
  int first = -1;
  for (int i = 0; i < world->nearby.count; i++) {
    int index = world->nearby.items[i];
    Contact found;
    if (index == except ||
        !sweep_entity(world, figure, move, index, world->bodies[index].centre, &found))
      continue;
    if (first < 0 || found.time < contact->time || (found.time == contact->time && index < first)) {
      first = index;
      *contact = found;
    }
  }
  return first;
}

static int nearest_within(World *world, Point point, double range, int group, int except) {
  look_in(world, group, bounds_around(point, (Point){range, range}));
  int nearest = -1;
  double least = range * range;
  for (int i = 0; i < world->nearby.count; i++) {
    int index = world->nearby.items[i];
    Point offset = point_sub(world->bodies[index].centre, point);
    double square = point_dot(offset, offset);
    if (index == except || square > least || (square == least && nearest >= 0 && index > nearest))
      continue;
    nearest = index;
    least = square;
  }
  return nearest;
}

int world_nearest(World *world, Point point, double range, int group, int except) {
  for (int reach = 32; reach < range && reach < 1 << 20; reach *= 4) {
    int nearest = nearest_within(world, point, reach, group, except);
    if (nearest >= 0) return nearest;
  }
  return nearest_within(world, point, min_double(range, 1e30), group, except);
}
