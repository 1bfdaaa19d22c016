/* A k-d tree for the nearest of some points. It knows no entities. A node is split only when a
 * search first enters it, so a few searches cost little more than a plain one. */
#pragma once
#include "base/geometry.h"
#include "world/large_array.h"

typedef struct {
  Point point;
  int value;
} TreePoint;

typedef struct {
  Bounds bounds;
  int first, end; /* its points; equal once all have been dropped */
  int children;   /* the first of its two, or 0 */
} TreeNode;

/* The caller fills in `points`, and empties `nodes` when it changes them. */
typedef struct {
  ARRAY(TreePoint) points;
  ARRAY(TreeNode) nodes;
} PointTree;

typedef struct {
  Point point;
  double least; /* the square of the distance to the best so far */
  int best;     /* its value, or -1. Of equals, the lowest wins */
  int except;   /* a value to pass over, or -1 */
  bool (*is_gone)(const void *context, int value);
  const void *context;
} NearestSearch;

/* False if the point would have been the best so far, but is gone. */
static inline bool nearest_consider(NearestSearch *search, Point point, int value) {
  Point offset = point_sub(point, search->point);
  double square = point_dot(offset, offset);
  if (square > search->least ||
      (square == search->least && search->best >= 0 && value > search->best) ||
      value == search->except)
    return true;
  if (search->is_gone(search->context, value)) return false;
  search->least = square;
  search->best = value;
  return true;
}

/* Drops for good the gone points that it meets, so that they slow no later search.
 * Without memory for more nodes, it is only slower. */
void point_tree_search(PointTree *tree, NearestSearch *search);
