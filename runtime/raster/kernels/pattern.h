/* The colours of patterns. */
#pragma once
#include "raster/kernels/positions.h"

/* A column or row of a pattern's tile. */
typedef struct {
  Ints index, exists;
} Texels;

INLINE Texels texels_in_tile(Ints index, int size, bool repeats) {
  if (repeats) {
    Floats whole = to_floats(index);
    index = truncated(whole - to_floats(truncated(whole * (1 / (float)size))) * (float)size);
    index += (size & (index < 0)) - (size & (index >= size));
  }
  Ints exists = (Pixels)index < (uint32_t)size;
  return (Texels){index & exists, exists};
}

/* Those after `texels`, which are at `index`. */
INLINE Texels next_texels(Texels texels, Ints index, int size, bool repeats) {
  if (!repeats) return texels_in_tile(index + 1, size, false);
  return (Texels){(texels.index + 1) & (texels.index < size - 1), texels.exists};
}

INLINE Pixels tile_pixels(const Surface *tile, Texels columns, Texels rows) {
  Indexes indexes;
  spill(&indexes, rows.index * (int)(tile->stride / 4) + columns.index);
  return gather(surface_pixels(tile, 0), &indexes) & (Pixels)(columns.exists & rows.exists);
}

INLINE Neighbours tile_neighbours(const Surface *tile, Texels left, Texels right, Texels rows) {
  if (!all_lanes((right.index == left.index + 1) & left.exists & rows.exists))
    return (Neighbours){tile_pixels(tile, left, rows), tile_pixels(tile, right, rows)};
  Indexes indexes;
  spill(&indexes, rows.index * (int)(tile->stride / 4) + left.index);
  return gather_neighbours(surface_pixels(tile, 0), &indexes);
}

INLINE Channels sampled_tile(const PlacedPaint *placed, Positions p) {
  const Surface *tile = placed->pattern.surface;
  bool repeat_x = placed->pattern.repeat_x, repeat_y = placed->pattern.repeat_y;
  Floats u = clamped(p.u, -4e6F, 4e6F), v = clamped(p.v, -4e6F, 4e6F);
  if (!placed->pattern.smooth) {
    return split(tile_pixels(tile, texels_in_tile(floored(u), tile->width, repeat_x),
                             texels_in_tile(floored(v), tile->height, repeat_y)));
  }
  Ints x = floored((u - 0.5F) * TEXEL_STEPS + 0.5F), y = floored((v - 0.5F) * TEXEL_STEPS + 0.5F);
  Texels left = texels_in_tile(x >> 7, tile->width, repeat_x),
         right = next_texels(left, x >> 7, tile->width, repeat_x);
  Texels top = texels_in_tile(y >> 7, tile->height, repeat_y),
         bottom = next_texels(top, y >> 7, tile->height, repeat_y);
  Halves across = mix_weights(x & (TEXEL_STEPS - 1));
  return mix(mix_neighbours(tile_neighbours(tile, left, right, top), across),
             mix_neighbours(tile_neighbours(tile, left, right, bottom), across),
             mix_weights(y & (TEXEL_STEPS - 1)));
}

/* LANES pixels of a row of a tile, which is at least that wide, wrapping at its end. */
INLINE Pixels tile_run(const Surface *tile, int first, int row) {
  const uint32_t *start = surface_pixels(tile, row < tile->height ? row : 0);
  int left = tile->width - first;
  return (Pixels)choose(first_lanes(left), (Ints)load(start + first),
                        (Ints)load(start - min_int(left, LANES)));
}

/* A repeating pattern that is only moved is read a run at a time, from a place in its tile. */
typedef struct {
  int column, row;
  Halves across, down;
} TilePlace;

INLINE TilePlace tile_place(const EncodedPaint *data, int x, int y) {
  const Surface *tile = data->placed.pattern.surface;
  /* A whole number of tiles further on, nothing is negative. */
  unsigned u = (int)((data->mapping.u - 0.5F) * TEXEL_STEPS) + (x + 2 * tile->width) * TEXEL_STEPS;
  unsigned v = (int)((data->mapping.v - 0.5F) * TEXEL_STEPS) + (y + tile->height) * TEXEL_STEPS;
  return (TilePlace){(int)(u / TEXEL_STEPS % (unsigned)tile->width),
                     (int)(v / TEXEL_STEPS % (unsigned)tile->height),
                     mix_weights(ints((int)(u % TEXEL_STEPS))),
                     mix_weights(ints((int)(v % TEXEL_STEPS)))};
}

INLINE Channels tile_colors(const Surface *tile, TilePlace at, bool smooth) {
  Pixels corner = tile_run(tile, at.column, at.row);
  if (!smooth) return split(corner);
  Neighbours upper = {corner, tile_run(tile, at.column + 1, at.row)};
  Neighbours lower = {tile_run(tile, at.column, at.row + 1),
                      tile_run(tile, at.column + 1, at.row + 1)};
  return mix(mix_neighbours(upper, at.across), mix_neighbours(lower, at.across), at.down);
}

INLINE Channels pattern_colors(const EncodedPaint *data, int x, int y) {
  if (!data->is_moved_pattern)
    return sampled_tile(&data->placed, positions_at(&data->mapping, x, y));
  return tile_colors(data->placed.pattern.surface, tile_place(data, x, y),
                     data->placed.pattern.smooth);
}
