/* Leads chasers round a tile map's walls. Those with the same map, target and footprint share one
 * flow field, which starts again when the target enters another tile or a wall changes. */
#pragma once
#include "world/path_search.h"

enum { MOST_FLOW_FIELDS = 1024, MOST_FLOW_TILES = 1 << 26 };
#define TOO_MANY_FLOW_FIELDS \
  "too many are chased round walls: at most 1024 targets and sizes, over 67108864 tiles in all"

typedef struct {
  uint64_t walls, target; /* serials */
  GridPoint footprint;
  Point target_at; /* for which the search's goal was chosen, in tiles */
  bool is_used;    /* in this step */
  PathSearch search;
} FlowField;

/* All zero is none. */
typedef struct {
  ARRAY(FlowField) fields;
  int latest;      /* the one that was asked for last */
  int walls_index; /* where its walls were seen */
} FlowFields;

/* Points are in tiles, from the map's top left. */
typedef struct {
  uint64_t walls, target;
  TileMap *map;
  Point from, half, to;
  bool snags_x, snags_y; /* it must line up with `to` on that axis before it can go on */
} Pursuit;

/* Replaces `to` with the point that the chaser should head for now; with no route, that is the
 * target still. Returns the limit that was met, or NULL. */
const char *flow_fields_steer(FlowFields *all, Pursuit *pursuit);

/* Frees those that nothing has used since the last call. */
void flow_fields_end_step(FlowFields *all);

void flow_fields_release(FlowFields *all);
