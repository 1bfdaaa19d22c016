/* Turns a shape and a brush into a command. */
#pragma once
#include "raster/command.h"

/* The pixels that the shape may touch, on a target whose first pixel is at `origin`. */
static inline Box encode_box(const Shape *shape, Point origin) {
  Bounds bounds = bounds_moved(shape->bounds, -origin.x, -origin.y);
  if (shape->kind == SHAPE_MASKS || (shape->kind == SHAPE_IMAGE && !shape->image.soft_edges))
    return box_rounded(bounds);
  return box_around(bounds);
}

/* The most that encode_command takes from the batch's arena. */
size_t encode_size(const Shape *shape, const Brush *brush);

/* Fills in the batch's next command without counting it. A shape of masks must hold just one. */
Command *encode_command(Batch *batch, const Shape *shape, const Brush *brush, Point origin,
                        Box box);
