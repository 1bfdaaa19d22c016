/* Mipmaps: box-filtered, smaller copies of an image, for drawing it far below its size. A surface
 * owns its copies. Only the blocks that are needed are made, and made again when their source has
 * changed. If memory runs out, the image is drawn as it is. */
#pragma once
#include "raster/raster.h"

typedef enum {
  REDUCE_NEVER,
  REDUCE_BY_HALVES, /* as far as leaves the copy at least as large as the drawing */
  REDUCE_CLOSELY,   /* to about the size of the drawing */
} ReduceMode;

/* A quick test that may err towards true. `to_source` maps from device pixels. */
static inline bool reduce_may_apply(ReduceMode mode, const Matrix *to_source) {
  const Matrix *m = to_source;
  return mode != REDUCE_NEVER && max_double(m->a * m->a + m->c * m->c, m->b * m->b + m->d * m->d) >
                                     (mode == REDUCE_CLOSELY ? 1.001 : 3.999);
}

/* Points an image shape at a copy, which is right only where it shows inside `visible`. The copy
 * lasts until the image is reduced again. */
void reduce_image(Raster *raster, Shape *shape, ReduceMode mode, Bounds visible);

/* Likewise for a pattern. */
void reduce_pattern(Raster *raster, PlacedPaint *paint, ReduceMode mode);
