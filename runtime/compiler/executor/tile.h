/* A shader's way in and out. Its strip is a tile, and the chunks are the rows. */
#pragma once
#include "compiler/executor/control.h"
#include "raster/kernels/positions.h"

/* To the instructions that save work where x is the same down a column, and y along a row: see
 * lua/compiler/varying.lua. */
OPERATION(jump_if_upright) {
  const Mapping *mapping = &strip->tile->mapping;
  return at + (mapping->u_by_y == 0 && mapping->v_by_x == 0 ? at->detail : 1);
}

/* The pixel's centre: `detail` is 0 for x, and 1 for y. */
OPERATION(position_float) {
  const ShaderTile *tile = strip->tile;
  Mapping mapping = tile->mapping;
  int left = tile->box.left, top = tile->box.top;
  if (at->detail && IS_ONE_CHUNK(0)) { /* a lane for each row */
    mapping = (Mapping){mapping.v, mapping.v_by_y};
    left = top;
  } else if (at->detail) {
    mapping = (Mapping){mapping.v, mapping.v_by_x, mapping.v_by_y};
  }
  EACH_CHUNK EACH_VECTOR(4) {
    CHUNK(Floats, 0)[i] = positions_at(&mapping, left + i * LANES, top + walk.row).u;
  }
  return at + 1;
}

/* Fills each row from its own lane of the input, unless that has rows already. */
#define SPREAD(name, Vector, Lane) \
  OPERATION(spread_##name) { \
    if (!IS_ONE_CHUNK(1)) return op_copy_##name(strip, at); \
    WALK(false) { \
      Vector row = CHUNK(Lane, 1)[walk.row] + (Vector){0}; \
      EACH_VECTOR(sizeof(Lane)) CHUNK(Vector, 0)[i] = row; \
    } \
    return at + 1; \
  }

SPREAD(narrow, Ints, int32_t)
SPREAD(wide, Longs, int64_t)

/* Adding 2^23 leaves the nearest whole number in the low byte, and nothing in the next two. */
INLINE Pixels rounded_byte(Floats value) { return (Pixels)(clamped(value, 0, 255) + 0x1p23F); }

/* Takes red, green, blue and alpha, from 0 to 255. */
OPERATION(color) {
  uint32_t *pixels = strip->tile->pixels;
  ptrdiff_t stride = strip->tile->stride;
  bool is_opaque = IS_SCALAR(3) && SCALAR(float, 3) >= 255;
  WALK(false) EACH_VECTOR(4) {
    Pixels color = rounded_byte(INPUT(Floats, 0)) << 16 | rounded_byte(INPUT(Floats, 1)) << 8 |
                   rounded_byte(INPUT(Floats, 2));
    if (is_opaque) {
      color |= 0xff000000;
    } else {
      color = (color & 0xffffff) | rounded_byte(INPUT(Floats, 3)) << 24;
      if (!all_lanes((Ints)(color >> 24) == 255)) color = join(premultiply(split(color)));
    }
    store(pixels + walk.row * stride + i * LANES, color);
  }
  return at + 1;
}
