/* Clips a polygon to a box, and splits its contours into y-monotone chains of edges. */
#pragma once
#include "raster/command.h"

typedef struct {
  float x;
  int32_t y; /* in EDGE_STEPS */
} Corner;

/* Chains go down and up in turn, so chains 2k and 2k + 1 meet at their bottom. */
typedef struct {
  EdgeRun whole;     /* its weight is its direction */
  float left, right; /* its extent */
  int previous;      /* for one that goes down: the chain that it meets at its top */
} Chain;

/* All zero is an empty list. */
typedef struct {
  ARRAY(Edge) edges;
  ARRAY(Chain) chains;
  ARRAY(Corner) corners; /* of one contour at a time */
} EdgeList;

/* Replaces the contents. The edges lie inside the box, whatever the coordinates were. False when
 * out of memory. */
bool edge_list_build(EdgeList *list, const Shape *shape, Point origin, Box box);
void edge_list_free(EdgeList *list);
