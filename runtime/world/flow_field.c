#include "world/flow_field.h"

#include "base/problem.h"

/* Bounds the work that a chaser with no route causes, each time that the target moves. */
enum { MOST_NODES_REACHED = 1 << 20 };

/* In tiles. Less than this is rounding, and not a body that sticks out. */
static const double TOLERANCE = 1e-9;

void flow_fields_end_step(FlowFields *all) {
  int kept = 0;
  for (int i = 0; i < all->fields.count; i++) {
    FlowField *field = &all->fields.items[i];
    if (field->is_used) all->fields.items[kept++] = *field;
    else path_search_release(&field->search);
  }
  all->fields.count = kept;
  for (int i = 0; i < kept; i++) all->fields.items[i].is_used = false;
}

void flow_fields_release(FlowFields *all) {
  for (int i = 0; i < all->fields.count; i++) path_search_release(&all->fields.items[i].search);
  ARRAY_FREE(&all->fields);
}

static bool serves(const FlowField *field, const Pursuit *pursuit, GridPoint footprint) {
  return field->target == pursuit->target && field->walls == pursuit->walls &&
         grid_point_equal(field->footprint, footprint);
}

/* Makes `latest` the field for a pursuit. Returns the limit that was met, or NULL. */
RARE static const char *choose_field(FlowFields *all, const Pursuit *pursuit, GridPoint footprint) {
  for (all->latest = 0; all->latest < all->fields.count; all->latest++)
    if (serves(&all->fields.items[all->latest], pursuit, footprint)) return NULL;
  int64_t tiles = (int64_t)pursuit->map->columns * pursuit->map->rows;
  int used = 0; /* fields that this step has not used may be about to be freed */
  for (int i = 0; i < all->fields.count; i++) {
    const FlowField *field = &all->fields.items[i];
    used += field->is_used;
    if (field->is_used) tiles += (int64_t)field->search.size.x * field->search.size.y;
  }
  if (used >= MOST_FLOW_FIELDS || tiles > MOST_FLOW_TILES) return TOO_MANY_FLOW_FIELDS;
  FlowField field = {pursuit->walls, pursuit->target, footprint};
  return ARRAY_PUSH(&all->fields, field) ? NULL : OUT_OF_MEMORY;
}

static Point node_centre(const PathSearch *search, GridPoint at) {
  return (Point){at.x + search->footprint.x * 0.5, at.y + search->footprint.y * 0.5};
}

static GridPoint nearest_node(const PathSearch *search, Point point) {
  Point from_first = point_sub(point, node_centre(search, (GridPoint){0, 0}));
  return (GridPoint){(int)clamp(from_first.x + 0.5, 0, search->size.x - 1),
                     (int)clamp(from_first.y + 0.5, 0, search->size.y - 1)};
}

static Box nodes_around(GridPoint at, GridPoint reach) {
  return (Box){at.x - reach.x, at.y - reach.y, at.x + reach.x + 1, at.y + reach.y + 1};
}

/* The nodes whose footprints hold the tile at a point. */
static Box nodes_over(const PathSearch *search, Point point) {
  int column = (int)clamp(point.x, 0, search->map->columns - 1);
  int row = (int)clamp(point.y, 0, search->map->rows - 1);
  return (Box){column + 1 - search->footprint.x, row + 1 - search->footprint.y, column + 1,
               row + 1};
}

static bool has_route(PathSearch *search, GridPoint at) {
  return path_search_is_open(search, at) && path_search_settle(search, at, MOST_NODES_REACHED);
}

/* Of the nodes that pass a test, finds the nearest to a point. */
RARE static bool find_node(PathSearch *search, Box nodes, bool (*test)(PathSearch *, GridPoint),
                           Point point, GridPoint *at) {
  double least = INFINITY;
  for (int y = nodes.top; y < nodes.bottom; y++) {
    for (int x = nodes.left; x < nodes.right; x++) {
      Point way = point_sub(node_centre(search, (GridPoint){x, y}), point);
      if (point_dot(way, way) >= least || !test(search, (GridPoint){x, y})) continue;
      least = point_dot(way, way);
      *at = (GridPoint){x, y};
    }
  }
  return least < INFINITY;
}

/* A small target may stand where a large chaser cannot: beside a wall, or inside a gap. Any place
 * that covers it will do, and walls may part those places from each other. */
RARE static void follow_target(FlowField *field, Point to) {
  PathSearch *search = &field->search;
  GridPoint goal = nearest_node(search, to);
  Box over = nodes_over(search, to);
  if (!path_search_is_open(search, goal) &&
      !find_node(search, over, path_search_is_open, to, &goal))
    find_node(search, nodes_around(goal, search->footprint), path_search_is_open, to, &goal);
  if (search->reached.count == 0 || !grid_point_equal(goal, search->goal) ||
      !box_equal(over, nodes_over(search, field->target_at))) {
    path_search_start(search, goal, NULL, true);
    for (GridPoint at = {0, over.top}; at.y < over.bottom; at.y++)
      for (at.x = over.left; at.x < over.right; at.x++)
        if (path_search_is_open(search, at)) path_search_add_goal(search, at);
  }
  field->target_at = to;
}

/* Along one axis: the side, if any, on which a body sticks out of its node's footprint. */
static int overhang(double offset, double slack) {
  return (offset > slack + TOLERANCE) - (offset < -slack - TOLERANCE);
}

/* Along one axis: where in its node a body should go so as not to snag. That is back inside on the
 * side where it snags, or else as far ahead as it fits. */
static double ready_offset(double offset, double slack, int step, int snagged_side) {
  if (snagged_side) return snagged_side * slack / 2;
  return step ? step * max_double(step * offset, slack) : offset;
}

/* The target, but no nearer to the goal's walls than the chaser can get. */
static Point reachable_aim(const PathSearch *search, Point to, Point slack) {
  if (path_node(search, search->goal)->open_around == 0xff) return to;
  Point centre = node_centre(search, search->goal);
  return (Point){clamp(to.x, centre.x - slack.x, centre.x + slack.x),
                 clamp(to.y, centre.y - slack.y, centre.y + slack.y)};
}

/* A body that sticks out sideways would snag on a corner ahead, so then it lines up first. */
static Point waypoint(const PathSearch *search, GridPoint at, Pursuit *pursuit) {
  const PathNode *node = path_node(search, at);
  GridPoint step = node->sees_goal ? grid_heading(at, search->goal) : DIRECTIONS[node->direction];
  Point centre = node_centre(search, at), offset = point_sub(pursuit->from, centre);
  Point slack = {max_double(search->footprint.x * 0.5 - pursuit->half.x, 0),
                 max_double(search->footprint.y * 0.5 - pursuit->half.y, 0)};
  if (node->open_around != 0xff) {
    GridPoint side = {overhang(offset.x, slack.x), overhang(offset.y, slack.y)};
    bool snags_x = side.x && step.y && !path_node_has_open(node, (GridPoint){side.x, step.y});
    bool snags_y = side.y && step.x && !path_node_has_open(node, (GridPoint){step.x, side.y});
    pursuit->snags_x = snags_x;
    pursuit->snags_y = snags_y;
    if (snags_x || snags_y)
      return (Point){centre.x + ready_offset(offset.x, slack.x, step.x, snags_x * side.x),
                     centre.y + ready_offset(offset.y, slack.y, step.y, snags_y * side.y)};
  }
  return node->sees_goal ? reachable_aim(search, pursuit->to, slack)
                         : node_centre(search, grid_point_add(at, step));
}

static bool is_outside(const TileMap *map, Point point) {
  return point.x < 0 || point.y < 0 || point.x > map->columns || point.y > map->rows;
}

static void steer(PathSearch *search, Pursuit *pursuit) {
  GridPoint at = nearest_node(search, pursuit->from);
  if (grid_point_equal(at, search->goal)) return;
  const PathNode *node = path_node(search, at);
  if (node->is_settled || has_route(search, at)) {
    if (node->direction != NO_DIRECTION) pursuit->to = waypoint(search, at, pursuit);
  } else if (!node->is_open && find_node(search, nodes_around(at, (GridPoint){1, 1}), has_route,
                                         pursuit->from, &at)) {
    pursuit->to = node_centre(search, at);
  }
}

static int footprint_side(double half, int tiles) {
  return ceil_to_int(clamp(2 * half - TOLERANCE, 1, min_int(tiles, PATH_MAX_FOOTPRINT)));
}

const char *flow_fields_steer(FlowFields *all, Pursuit *pursuit) {
  TileMap *map = pursuit->map;
  if (is_outside(map, pursuit->from) && is_outside(map, pursuit->to)) return NULL;
  GridPoint footprint = {footprint_side(pursuit->half.x, map->columns),
                         footprint_side(pursuit->half.y, map->rows)};
  if (all->latest >= all->fields.count ||
      !serves(&all->fields.items[all->latest], pursuit, footprint)) {
    const char *failure = choose_field(all, pursuit, footprint);
    if (failure) return failure;
  }
  FlowField *field = &all->fields.items[all->latest];
  PathSearch *search = &field->search;
  field->is_used = true;
  if (path_search_is_stale(search, map) && !path_search_prepare(search, map, footprint))
    return OUT_OF_MEMORY;
  if (search->reached.count == 0 || !point_equal(field->target_at, pursuit->to))
    follow_target(field, pursuit->to);
  steer(search, pursuit);
  return search->has_failed ? OUT_OF_MEMORY : NULL;
}
