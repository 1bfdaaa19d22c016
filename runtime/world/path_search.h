/* Shortest paths among a tile map's walls: A* for one walker, or Dijkstra's algorithm, which gives
 * a flow field for any number. Both spread from the goal, and only as far as they are asked to.
 *
 * A walker covers a footprint of whole tiles. A node is a place for that, named by its top left
 * tile. A step goes to one of the 8 neighbours, and never cuts a wall's corner. */
#pragma once
#include "world/tile_map.h"

enum { PATH_MAX_FOOTPRINT = 32, PATH_QUEUES = 6, NO_DIRECTION = 8 };

/* Costs are fixed-point numbers, so that equal routes tie exactly. */
#define STRAIGHT_COST ((int64_t)1 << 30)
#define DIAGONAL_COST ((int64_t)1518500250)

typedef struct {
  int x, y;
} GridPoint;

typedef struct {
  int64_t cost;
  uint8_t open_around;                    /* a bit for each direction */
  bool is_open, knows_open, knows_around; /* these outlast a search */
  bool is_reached, is_settled;
  bool sees_goal;    /* a walker can head straight for the goal from here; unset in A* */
  uint8_t direction; /* of the step towards the goal; NO_DIRECTION at a goal */
} PathNode;

typedef struct {
  int64_t priority;
  GridPoint at;
} QueuedNode;

typedef struct {
  int64_t increase; /* of each one's priority over that of the node that queued it */
  ARRAY(QueuedNode) nodes;
  int head;
} PathQueue;

/* All zero is one that has not started. */
typedef struct {
  const TileMap *map; /* borrowed, from each start until the map changes */
  uint64_t walls_version;
  GridPoint footprint, size, goal; /* `size` counts nodes */
  PathNode *nodes;
  ARRAY(int) reached;
  PathQueue queues[PATH_QUEUES];
  int queue_count;
  bool has_diagonals, is_aimed;
  GridPoint aim;
  bool has_failed; /* it ran out of memory */
} PathSearch;

static const GridPoint DIRECTIONS[8] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                        {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

static inline bool path_search_is_stale(const PathSearch *search, const TileMap *map) {
  return !map->walls_version || search->walls_version != map->walls_version || search->has_failed;
}

/* Makes it a new search of the map as it is now, with nothing `reached`. False when out of memory.
 * The footprint fits in the map. */
bool path_search_prepare(PathSearch *search, TileMap *map, GridPoint footprint);

/* The goal may be a closed node. With `aim`, it is A*, and only that node may be asked for. */
void path_search_start(PathSearch *search, GridPoint goal, const GridPoint *aim,
                       bool has_diagonals);

/* Call right after a start without `aim`, for a node less than a footprint from the goal. It is a
 * goal too, unless a short way joins the two. */
void path_search_add_goal(PathSearch *search, GridPoint at);

/* Goes on until the node is settled. False if it is not among the `most` nearest to the goal. */
bool path_search_settle(PathSearch *search, GridPoint at, int most);

/* A whole A* search. If it finds a route, the nodes' directions lead along it. */
bool path_search_find(PathSearch *search, GridPoint from, GridPoint to, bool has_diagonals);

/* False outside the map. */
bool path_search_is_open(PathSearch *search, GridPoint at);

void path_search_release(PathSearch *search);

static inline PathNode *path_node(const PathSearch *search, GridPoint at) {
  return &search->nodes[at.y * search->size.x + at.x];
}

static inline GridPoint grid_point_add(GridPoint a, GridPoint b) {
  return (GridPoint){a.x + b.x, a.y + b.y};
}

static inline bool grid_point_equal(GridPoint a, GridPoint b) { return a.x == b.x && a.y == b.y; }

/* The step, if any, that goes from one node most directly towards another. */
static inline GridPoint grid_heading(GridPoint from, GridPoint to) {
  return (GridPoint){(to.x > from.x) - (to.x < from.x), (to.y > from.y) - (to.y < from.y)};
}

/* For a node that has been settled, and a step other than 0, 0. */
static inline bool path_node_has_open(const PathNode *node, GridPoint step) {
  static const uint8_t directions[3][3] = {{6, 3, 7}, {2, 0, 0}, {5, 1, 4}};
  return node->open_around >> directions[step.y + 1][step.x + 1] & 1;
}
