/* Cuts a polygon down to the edges that matter inside a box. */
#pragma once
#include "raster/command.h"

/* A line that leaves the box on both sides becomes three edges. */
static inline size_t edges_most(const Polygon *polygon) {
  return 3 * (size_t)polygon->points.count;
}

/* Returns how many edges it wrote. They lie inside the box, whatever the coordinates were. */
int edges_build(Edge *edges, const Shape *shape, Point origin, Box box);
