#include "world/obstacles.h"

#include "base/inlining.h"
#include "world/attachments.h"
#include "world/broad_phase.h"

/* Movers stray from their boxes in the grid as they move, and searches look that much farther. One
 * that strays more than this is searched for by itself. */
static const double MOST_SLACK = 48;

enum { MOST_MAPS = 4 }; /* in a group, for is_among_empty_tiles */

void probe_start(Probe *probe, World *world, Mover *mover, double time, bool is_instant) {
  probe->world = world;
  probe->mover = mover;
  probe->time = time;
  probe->is_instant = is_instant;
  probe->is_first_look = probe->passes_peers = false;
  probe->passes = NOBODY;
  probe->dropped_count = 0;
  double gravity = world_forces(world, mover->index)->acceleration.y;
  probe->down = (gravity > 0) - (gravity < 0);
  if (world->flags[mover->index] & FLAG_POLYGON) {
    probe->figure = world_figure(world, mover->index);
    return;
  }
  Collider own = world_collider(world, mover->index);
  if (own.radius < 2 * SKIN) /* a point could slip between two tiles, which are tested shrunk */
    own = (Collider){own.centre,
                     {max_double(own.core.x, 2 * SKIN), max_double(own.core.y, 2 * SKIN)}};
  figure_set_plain(&probe->figure, own);
}

Mover *mover_of(const World *world, int index) {
  if (world_group(world, index)->rules.count == 0 || is_attached(world, index)) return NULL;
  return &world->solver.movers.items[world->solver.mover_of.items[index]];
}

Point jump_of(const World *world, int index) {
  if (!(world->flags[index] & FLAG_JUMPED)) return (Point){0, 0};
  return world->solver.jumps.items[world->solver.jump_of.items[index]].by;
}

static double swing_of(const World *world, int index) {
  return world->flags[index] & FLAG_POLYGON ? world_outline(world, index)->swing : 0;
}

Point solid_travel(const World *world, int index, Point point) {
  Point travel = world_travel(world, index);
  if (!(world->flags[index] & FLAG_JUMPED)) return travel;
  travel = point_add(travel, jump_of(world, index));
  Point arm = point_sub(point, point_sub(world->bodies[index].centre, travel));
  return point_add(travel, point_sub(point_turned(arm, turn_of(swing_of(world, index))), arm));
}

Point drift_of(const World *world, const Mover *mover) {
  if (mover->vehicle == NOBODY) return (Point){0, 0};
  return solid_travel(world, mover->vehicle, world->origins[mover->index]);
}

void note_stray(World *world, int index) {
  Group *group = world_group(world, index);
  Point travel = world_travel(world, index);
  double stray = max_double(fabs(travel.x), fabs(travel.y));
  if (stray > MOST_SLACK) world_note_move(world, index);
  group->slack = max_double(group->slack, min_double(stray, MOST_SLACK));
}

void obstacles_start(Obstacles *each, const Probe *probe, Point move) {
  each->probe = probe;
  each->bounds = bounds_grown(figure_bounds(&probe->figure), 8 * SKIN);
  each->move = move;
  each->next_rule = each->next_solid = probe->world->nearby.count = 0;
  each->hit.solid = NOBODY;
}

/* Works out how a solid moves, and starts on its parts. False if the probe cannot meet it. */
static bool start_solid(Obstacles *each, int solid) {
  const Probe *probe = each->probe;
  const World *world = probe->world;
  const Mover *own = probe->mover, *other = mover_of(world, solid);
  if (solid == probe->passes) return false;
  if (other ? other == own || other->base.solid == own->index
            : attachments_include(world, own->index, solid))
    return false;
  each->is_peer = other && each->hit.rule->is_mutual;
  if (each->is_peer && probe->passes_peers) return false;
  Point travel = {0, 0},
        ahead = {0, 0}; /* `ahead` is the part of `travel` that it has yet to make */
  /* Any other peer counts as still, or as still on the vehicle that the two share. */
  if (!each->is_peer || solid == own->base.solid || probe->is_first_look ||
      (other->barges && own->state != MOVER_DONE)) {
    travel = solid_travel(world, solid, world->origins[own->index]);
  } else if (point_length(point_sub(drift_of(world, own), drift_of(world, other))) < SKIN / 8) {
    travel = drift_of(world, own);
    if (other->state != MOVER_DONE) ahead = travel;
  }
  Bounds b = each->bounds, place = world_bounds(world, solid);
  Point left = point_scale(travel, 1 - probe->time);
  each->hit.travel = probe->is_instant ? (Point){0, 0} : travel;
  each->relative = probe->is_instant ? each->move : point_sub(each->move, left);
  each->slop = fabs(swing_of(world, solid)) * (b.right - b.left + b.bottom - b.top) / 2;
  b = bounds_grown(b, each->slop);
  left = point_sub(left, ahead);
  if (!bounds_touch(bounds_swept(b, each->relative), bounds_moved(place, -left.x, -left.y)))
    return false;
  each->hit.solid = solid;
  each->whole = world_figure(world, solid);
  each->whole.collider.centre = point_sub(each->whole.collider.centre, left);
  parts_start(&each->parts, &each->whole, b, each->relative);
  return true;
}

static bool next_solid(Obstacles *each) {
  World *world = each->probe->world;
  const Group *group = world_group(world, each->probe->mover->index);
  for (;;) {
    while (each->next_solid < world->nearby.count)
      if (start_solid(each, world->nearby.items[each->next_solid++])) return true;
    if (each->next_rule == group->rules.count) return false;
    each->hit.rule = &group->rules.items[each->next_rule++];
    Bounds region = bounds_swept(each->bounds, each->move);
    if (each->hit.rule->is_mutual) { /* the grid does not know that peers drift */
      Point drift = drift_of(world, each->probe->mover);
      region = bounds_swept(bounds_swept(region, drift), point_scale(drift, -1));
    }
    double slack = world->groups.items[each->hit.rule->solids].slack;
    search_region(world, each->hit.rule->solids, bounds_grown(region, slack), GRID_SWEPT);
    each->next_solid = 0;
  }
}

HOT_PATH bool obstacles_next(Obstacles *each) {
  while (each->hit.solid == NOBODY || !parts_next(&each->parts))
    if (!next_solid(each)) return false;
  return true;
}

static bool has_only_empty_tiles(const World *world, int solid, Bounds region) {
  enum { MOST_TILES = 16 };
  if ((world->flags[solid] & (FLAG_TILES | FLAG_JUMPED)) != FLAG_TILES ||
      !point_equal(world_travel(world, solid), (Point){0, 0}))
    return false;
  const TileMap *map = world->entities[solid].map;
  Point corner = point_sub(world->bodies[solid].centre, world->bodies[solid].half);
  Box range = tile_map_range(map, corner, bounds_grown(region, map->overhang));
  if (box_is_empty(range)) return true;
  if ((int64_t)box_width(range) * box_height(range) > MOST_TILES) return false;
  /* Two by two, since that is usually all there is, and so the loops' ends can be predicted. */
  bool is_empty = true;
  for (int row = range.top; row < range.bottom; row += 2) {
    for (int column = range.left; column < range.right; column += 2) {
      int across = column + 1 < range.right, down = row + 1 < range.bottom;
      const Tile *upper = tile_at(map, column, row), *lower = tile_at(map, column, row + down);
      is_empty &= (map->kinds[upper->number] == TILE_PASSABLE) &
                  (map->kinds[upper[across].number] == TILE_PASSABLE) &
                  (map->kinds[lower->number] == TILE_PASSABLE) &
                  (map->kinds[lower[across].number] == TILE_PASSABLE);
    }
  }
  return is_empty;
}

HOT_PATH bool is_among_empty_tiles(const World *world, const Mover *mover) {
  const Group *group = world_group(world, mover->index);
  Bounds region =
      bounds_swept(bounds_grown(world_bounds(world, mover->index), 16 * SKIN), mover->move);
  for (int i = 0; i < group->rules.count; i++) {
    const Group *solids = &world->groups.items[group->rules.items[i].solids];
    if (group->rules.items[i].is_mutual || solids->members.count > MOST_MAPS) return false;
    for (int k = 0; k < solids->members.count; k++) {
      int solid = solids->members.items[k];
      if (world_is_dead(world, solid) || !has_only_empty_tiles(world, solid, region)) return false;
    }
  }
  return true;
}

bool is_inside(const Obstacles *each) {
  const Figure *own = &each->probe->figure, *part = &each->parts.part;
  return own->polygon ? figures_within(own, part, -SKIN / 2, NULL)
                      : convex_within(own, part, -SKIN / 2);
}
