/* A step raises a priority by one of at most six amounts. The nodes that were queued with the same
 * amount are in order already, so a first-in, first-out queue for each amount replaces the heap
 * (Orlin, Madduri, Subramani and Williamson's variant of Dijkstra's algorithm). */
#include "world/path_search.h"

#include <limits.h>
#include <string.h>

void path_search_release(PathSearch *search) {
  free(search->nodes);
  ARRAY_FREE(&search->reached);
  for (int i = 0; i < PATH_QUEUES; i++) ARRAY_FREE(&search->queues[i].nodes);
  *search = (PathSearch){0};
}

RARE bool path_search_prepare(PathSearch *search, TileMap *map, GridPoint footprint) {
  static uint64_t last_version; /* for all maps, since a new one may take an old one's address */
  if (!map->walls_version) map->walls_version = ++last_version;
  path_search_release(search);
  GridPoint size = {map->columns - footprint.x + 1, map->rows - footprint.y + 1};
  PathNode *nodes = calloc((size_t)size.x * size.y, sizeof *nodes);
  if (nodes) *search = (PathSearch){map, map->walls_version, footprint, size, .nodes = nodes};
  return nodes != NULL;
}

static bool has_no_wall(const TileMap *map, GridPoint at, GridPoint footprint) {
  for (int row = at.y; row < at.y + footprint.y; row++)
    for (int column = at.x; column < at.x + footprint.x; column++)
      if (tile_is_wall(map, *tile_at(map, column, row))) return false;
  return true;
}

bool path_search_is_open(PathSearch *search, GridPoint at) {
  if (at.x < 0 || at.y < 0 || at.x >= search->size.x || at.y >= search->size.y) return false;
  PathNode *node = path_node(search, at);
  if (!node->knows_open) node->is_open = has_no_wall(search->map, at, search->footprint);
  node->knows_open = true;
  return node->is_open;
}

RARE static void look_around(PathSearch *search, GridPoint at, PathNode *node) {
  for (int i = 0; i < 8; i++)
    node->open_around |= path_search_is_open(search, grid_point_add(at, DIRECTIONS[i])) << i;
  node->knows_around = true;
}

/* A bit for each direction in which a step is allowed. Diagonal 4 + i lies between i and i + 1. */
static unsigned steps_from(const PathSearch *search, const PathNode *node) {
  unsigned straight = node->open_around & 15, beside = straight & (straight >> 1 | straight << 3);
  return search->has_diagonals ? straight | (node->open_around & beside << 4) : straight;
}

/* The octile distance, or else the Manhattan distance. */
static int64_t estimate(const PathSearch *search, GridPoint at) {
  if (!search->is_aimed) return 0;
  int across = abs(at.x - search->aim.x), down = abs(at.y - search->aim.y);
  int64_t saving = search->has_diagonals ? 2 * STRAIGHT_COST - DIAGONAL_COST : 0;
  return (across + down) * STRAIGHT_COST - min_int(across, down) * saving;
}

static void enqueue(PathSearch *search, QueuedNode node, int64_t increase) {
  PathQueue *queue = search->queues, *end = queue + search->queue_count;
  while (queue < end && queue->increase != increase) queue++;
  if (queue == end) {
    search->queue_count++;
    queue->increase = increase;
    queue->head = queue->nodes.count = 0;
  } else if (queue->nodes.count == queue->nodes.capacity && queue->head > queue->nodes.count / 2) {
    queue->nodes.count -= queue->head;
    memmove(queue->nodes.items, queue->nodes.items + queue->head, queue->nodes.count * sizeof node);
    queue->head = 0;
  }
  if (!ARRAY_PUSH(&queue->nodes, node)) search->has_failed = true;
}

/* Takes the node of least priority; false if none is left. Among equals it takes the latest, so
 * that A* follows one of many equal routes to its end. */
static bool dequeue(PathSearch *search, QueuedNode *next) {
  PathQueue *best = search->queues;
  if (best->nodes.count > 0) {
    *next = best->nodes.items[--best->nodes.count];
    return true;
  }
  int64_t least = INT64_MAX;
  for (int i = 1; i < search->queue_count; i++) {
    PathQueue *queue = &search->queues[i];
    if (queue->head == queue->nodes.count || queue->nodes.items[queue->head].priority >= least)
      continue;
    least = queue->nodes.items[queue->head].priority;
    best = queue;
  }
  if (least == INT64_MAX) return false;
  *next = best->nodes.items[best->head++];
  return true;
}

static void reach(PathSearch *search, GridPoint at, int64_t cost, int direction, int64_t priority) {
  PathNode *node = path_node(search, at);
  if (node->is_reached && node->cost <= cost) return;
  if (!node->is_reached && !ARRAY_PUSH(&search->reached, (int)(node - search->nodes)))
    search->has_failed = true;
  node->is_reached = true;
  node->cost = cost;
  node->direction = (uint8_t)direction;
  QueuedNode queued = {cost + estimate(search, at), at};
  enqueue(search, queued, queued.priority - priority);
}

RARE void path_search_start(PathSearch *search, GridPoint goal, const GridPoint *aim,
                            bool has_diagonals) {
  for (int i = 0; i < search->reached.count; i++) {
    PathNode *node = &search->nodes[search->reached.items[i]];
    node->is_reached = node->is_settled = node->sees_goal = false;
  }
  search->reached.count = search->queue_count = 0;
  search->goal = goal;
  search->aim = aim ? *aim : goal;
  search->is_aimed = aim != NULL;
  search->has_diagonals = has_diagonals;
  reach(search, goal, 0, NO_DIRECTION, estimate(search, goal)); /* the first queue's increase: 0 */
}

/* It costs more than a straight way to the goal, so it changes no route that sees the goal. */
void path_search_add_goal(PathSearch *search, GridPoint at) {
  reach(search, at, (search->footprint.x + search->footprint.y) * STRAIGHT_COST, NO_DIRECTION, 0);
}

/* A node sees the goal if no wall lies on any shortest route that an empty map would have. That
 * follows from the next nodes on those routes, which are nearer the goal and so are settled
 * already. */
static bool sees_goal(const PathSearch *search, GridPoint at, const PathNode *node) {
  GridPoint step = grid_heading(at, search->goal);
  if (step.x == 0 && step.y == 0) return true;
  if (!path_node(search, grid_point_add(at, step))->sees_goal) return false;
  if (step.x == 0 || step.y == 0) return true;
  GridPoint across = {step.x, 0}, down = {0, step.y};
  if (!path_node_has_open(node, across) || !path_node_has_open(node, down)) return false;
  int wider = abs(search->goal.x - at.x) - abs(search->goal.y - at.y);
  return wider == 0 || path_node(search, grid_point_add(at, wider > 0 ? across : down))->sees_goal;
}

HOT_PATH bool path_search_settle(PathSearch *search, GridPoint wanted, int most) {
  const PathNode *end = path_node(search, wanted);
  QueuedNode next;
  while (!end->is_settled && search->reached.count < most && !search->has_failed &&
         dequeue(search, &next)) {
    PathNode *node = path_node(search, next.at);
    if (node->is_settled) continue;
    node->is_settled = true;
    if (!node->knows_around) look_around(search, next.at, node);
    node->sees_goal = !search->is_aimed && sees_goal(search, next.at, node);
    for (unsigned steps = steps_from(search, node); steps; steps &= steps - 1) {
      int i = __builtin_ctz(steps), back = i ^ 2;
      reach(search, grid_point_add(next.at, DIRECTIONS[i]),
            node->cost + (i < 4 ? STRAIGHT_COST : DIAGONAL_COST), back, next.priority);
    }
  }
  return end->is_settled;
}

/* A search spreads from the goal, and so would flood the whole map to learn that the start is shut
 * in a small room. So once it proves long, a short search from the other end checks for that. */
bool path_search_find(PathSearch *search, GridPoint from, GridPoint to, bool has_diagonals) {
  enum { SHORT_SEARCH = 1 << 16 }; /* nodes */
  if (!path_search_is_open(search, from) || !path_search_is_open(search, to)) return false;
  path_search_start(search, to, &from, has_diagonals);
  if (path_search_settle(search, from, SHORT_SEARCH)) return true;
  if (search->reached.count < SHORT_SEARCH) return false;
  path_search_start(search, from, &to, has_diagonals);
  if (!path_search_settle(search, to, SHORT_SEARCH) && search->reached.count < SHORT_SEARCH)
    return false;
  path_search_start(search, to, &from, has_diagonals);
  return path_search_settle(search, from, INT_MAX);
}
