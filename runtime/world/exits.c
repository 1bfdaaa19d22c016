#include "world/exits.h"

#include "world/hits.h"

/* Whether the mover overlaps the present part, and is the one to get out. Of two peers, that is the
 * one that is squeezed. A one-way solid counts only if it has squeezed the mover, or tilts under
 * it. */
static bool must_leave(const Obstacles *each) {
  const Entity *entities = each->probe->world->entities;
  Squeeze own = entities[each->probe->mover->index].squeeze;
  if (each->is_peer && entities[each->hit.solid].squeeze && !own) return false;
  if (each->is_peer && each->probe->mover->barges &&
      mover_of(each->probe->world, each->hit.solid)->state != MOVER_DONE)
    return false;
  bool tilts_under_it = each->slop > 0 && each->hit.solid == each->probe->mover->base.solid;
  if (is_one_way(each) && own != SQUEEZE_UP && !tilts_under_it) return false;
  return is_inside(each);
}

/* An iterator over the solids that the mover must leave. */
typedef struct {
  Obstacles all;
  Figure solid; /* a tile is a solid by itself, as a box would be, but a polygon is whole */
  int last;
} Overlaps;

static void overlaps_start(Overlaps *each, const Probe *probe) {
  obstacles_start(&each->all, probe, (Point){0, 0});
  each->last = NOBODY;
}

static bool overlaps_next(Overlaps *each) {
  Obstacles *all = &each->all;
  while (obstacles_next(all)) {
    if (all->hit.solid == each->last || !must_leave(all)) continue;
    each->solid = all->whole.map ? all->parts.part : all->whole;
    if (!all->whole.map) each->last = all->hit.solid;
    return true;
  }
  return false;
}

/* A solid that it overlaps only by rounding, or by this step's turn, is still a wall to it: there
 * is no way out on the far side. */
static bool is_through_wall(const Overlaps *each, double distance) {
  double graze = 2 * SKIN + each->all.slop;
  return distance > 8 * graze &&
         !figures_within(&each->all.probe->figure, &each->solid, -graze, NULL);
}

/* Sets `last` to the exit in one direction, from the solids that it can leave within `limit`.
 * Returns whether that is all of them. */
static bool measure_exit(const Probe *probe, Point direction, double limit, Hit *last) {
  bool leaves_all = true;
  *last = (Hit){NOBODY};
  Overlaps each;
  for (overlaps_start(&each, probe); overlaps_next(&each);) {
    double distance = figures_exit(&probe->figure, direction, &each.solid, limit);
    if (is_through_wall(&each, distance)) continue;
    leaves_all &= distance < limit;
    if (distance >= limit || distance < last->contact.depth ||
        (distance == last->contact.depth && each.all.hit.solid > last->solid))
      continue;
    Figure out = figure_moved(&probe->figure, point_scale(direction, distance));
    Contact touch = {out.collider.centre};
    figures_within(&out, &each.solid, 4 * SKIN, &touch);
    *last = each.all.hit;
    last->contact =
        (Contact){touch.point, direction, distance, 0, each.all.parts.column, each.all.parts.row};
  }
  return leaves_all;
}

Hit exit_along(const Probe *probe, Point direction) {
  Hit last;
  measure_exit(probe, direction, INFINITY, &last);
  return last;
}

static int compare_directions(const void *one, const void *other) {
  const Point *a = one, *b = other;
  return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x > b->x) - (a->x < b->x);
}

/* The directions that are worth trying; also sets the depth of the deepest overlap. A slope is left
 * straight up, so that nothing creeps down it, and a floor is never left by its underside. */
static Exits likely_exits(const Probe *probe, double *deepest) {
  Exits found = AXIS_EXITS, exits = {0};
  bool is_in_floor = false;
  Overlaps each;
  for (overlaps_start(&each, probe); overlaps_next(&each);) {
    Contact contact = {0};
    figures_within(&probe->figure, &each.solid, 0, &contact);
    *deepest = max_double(*deepest, contact.depth);
    is_in_floor |= is_floor(probe, contact.normal);
    exits_gather(&found, &probe->figure, &each.solid);
  }
  if (*deepest == 0) return exits;
  for (int i = 0; i < found.count; i++) {
    Point way = found.directions[i];
    if (is_floor(probe, way) ? way.x == 0 : !(is_in_floor && way.y * probe->down > FLOOR_COSINE))
      exits_add(&exits, way);
  }
  qsort(exits.directions, exits.count, sizeof(Point), compare_directions); /* upwards first */
  return exits;
}

/* What stands in the way of an exit, other than a polygon that the mover is leaving. */
static Hit hit_on_way_out(const Probe *probe, const Hit *exit) {
  Probe leaving = *probe;
  leaving.passes = probe->world->flags[exit->solid] & FLAG_POLYGON ? exit->solid : NOBODY;
  return first_hit(&leaving, point_scale(exit->contact.normal, exit->contact.depth));
}

/* The shortest free exit from all the solids, if it is not much longer than the deepest overlap. Or
 * else, as in a corner, a short exit from some of them. */
static Hit short_exit(const Probe *probe, const Exits *exits, double deepest, double size) {
  Hit best = {NOBODY};
  double least = INFINITY;
  for (int i = 0; i < exits->count; i++) {
    Hit way;
    double limit = deepest + size / 2;
    bool leaves_all = measure_exit(probe, exits->directions[i], limit, &way);
    if (!leaves_all) measure_exit(probe, exits->directions[i], 1.5 * deepest, &way);
    double cost = leaves_all ? way.contact.depth : limit;
    if (way.solid == NOBODY || cost >= least - SKIN || hit_on_way_out(probe, &way).solid != NOBODY)
      continue;
    least = cost;
    best = way;
  }
  return best;
}

/* In a corner of tiles, the way out of the floor and the way out of the wall may each be blocked by
 * the next tile. If the two together free it, this returns the vertical one. Both are within
 * `limit`, which is too short to pass through anything. */
static Hit corner_exit(const Probe *probe, double limit) {
  for (int i = 0; i < 4; i++) {
    Hit across, upright;
    measure_exit(probe, (Point){i % 2 ? 1 : -1, 0}, limit, &across);
    measure_exit(probe, (Point){0, i / 2 ? 1 : -1}, limit, &upright);
    if (across.solid == NOBODY || upright.solid == NOBODY) continue;
    Point way = {across.contact.normal.x * across.contact.depth,
                 upright.contact.normal.y * upright.contact.depth};
    Probe out = *probe;
    out.figure = figure_moved(&probe->figure, way);
    if (exit_along(&out, upright.contact.normal).solid == NOBODY) return upright;
  }
  return (Hit){NOBODY};
}

bool find_exit(const Probe *probe, Hit *exit) {
  double deepest = 0, least = INFINITY;
  Exits exits = likely_exits(probe, &deepest);
  Bounds own = figure_bounds(&probe->figure);
  double size = own.right - own.left + own.bottom - own.top;
  *exit = short_exit(probe, &exits, deepest, size);
  if (exit->solid == NOBODY && deepest > 0)
    *exit = corner_exit(
        probe, min_double(1.5 * deepest, min_double(own.right - own.left, own.bottom - own.top)));
  if (exit->solid != NOBODY) return true;
  bool is_free = true;
  for (int i = 0; i < exits.count; i++) {
    Hit way = exit_along(probe, exits.directions[i]);
    double cost = way.contact.depth;
    if (way.solid == NOBODY || cost >= least - SKIN) continue;
    /* Prefer a free way, and then one that lifts a peer, unless it is much longer. But peers must
     * make room for one that leaves a wall, or it would go out through the far side. */
    Hit hit = hit_on_way_out(probe, &way);
    bool meets_peer = hit.rule && hit.rule->is_mutual;
    if (hit.solid != NOBODY && (!meets_peer || way.rule->is_mutual))
      cost += meets_peer && is_floor(probe, exits.directions[i]) ? size : 2 * size;
    if (cost >= least - SKIN) continue;
    least = cost;
    *exit = way;
    is_free = hit.solid == NOBODY;
  }
  return is_free;
}
