/* An image under any affine transform, by nearest or bilinear sampling. */
#pragma once
#include "raster/kernels/painter.h"

/* From a position in TEXEL_STEPS. */
INLINE Ints texel_index(Ints steps) { return (Ints)((Pixels)steps / TEXEL_STEPS); }
INLINE Halves texel_weights(Ints steps) { return mix_weights(steps & (TEXEL_STEPS - 1)); }

/* A linear function of x and y over the command's box. */
typedef struct {
  float start, by_x, by_y;
} Plane;

INLINE Plane plane_scaled(Plane plane, float shift, float scale) {
  return (Plane){(plane.start + shift) * scale, plane.by_x * scale, plane.by_y * scale};
}
INLINE Floats plane_at(Plane plane, Floats columns, float row) {
  return columns * plane.by_x + (plane.start + row * plane.by_y);
}

/* Where a plane lies between two values: its distance from their middle, in device pixels. */
typedef struct {
  Plane distance;
  float reach;   /* where its edge has faded out */
  float fullest; /* the most of a pixel that it covers */
} Slab;

INLINE Slab slab_between(Plane plane, float from, float to) {
  float scale = 1 / sqrtf(plane.by_x * plane.by_x + plane.by_y * plane.by_y);
  float half_width = (to - from) / 2 * scale;
  return (Slab){plane_scaled(plane, -(from + to) / 2, scale), half_width + 0.5F,
                half_width < 0.5F ? 2 * half_width : 1};
}

INLINE Floats share_in_slab(Slab slab, Floats columns, float row) {
  return clamped(slab.reach - magnitude(plane_at(slab.distance, columns, row)), 0, slab.fullest);
}

/* Narrows, for LANES rows from `y` on, the columns whose centres lie within `reach` of 0. */
INLINE void narrow_columns(Plane plane, float reach, int y, Floats *first, Floats *end) {
  if (fabsf(plane.by_x) < 1e-9F) return;
  Floats middle = (plane.start + counting_from(y) * plane.by_y) * (-1 / plane.by_x) + 1;
  float half = reach / fabsf(plane.by_x);
  *first = least(most(middle - half, *first), *end);
  *end = most(least(middle + half, *end), *first);
}

INLINE void narrow_to_ink(const InkBounds *ink, Plane u, Plane v, int y, Floats *first,
                          Floats *end) {
  const Plane axes[INK_AXES] = {u,
                                v,
                                {u.start + v.start, u.by_x + v.by_x, u.by_y + v.by_y},
                                {u.start - v.start, u.by_x - v.by_x, u.by_y - v.by_y}};
  for (int i = 0; i < INK_AXES; i++)
    narrow_columns(plane_scaled(axes[i], -ink->middle[i], 1), ink->reach[i], y, first, end);
}

/* What one vector of the target reads. */
typedef struct {
  Indexes indexes;
  Halves across, down, weight;
  int x, y;
} Sample;

/* Working out many samples before reading any keeps each chain of dependent steps short. */
enum { SAMPLES_AT_ONCE = 32 };

INLINE void paint_squares(const Painter *painter, bool plain, const Sample *sample,
                          Squares squares) {
  Channels color = mix(mix_neighbours(squares.upper, sample->across),
                       mix_neighbours(squares.lower, sample->across), sample->down);
  paint_source(painter, plain, sample->x, sample->y, color, sample->weight);
}

INLINE void paint_samples(const Painter *painter, bool plain, bool smooth, const Sample *samples,
                          int count) {
  const ImageCommand *image = &painter->command->image;
  const uint32_t *upper = surface_pixels(image->surface, 0),
                 *lower = surface_pixels(image->surface, 1);
  const uint32_t *row_pairs = image->soft_border ? image->soft_border->row_pairs : NULL;
  if (smooth && row_pairs) {
    for (int i = 0; i < count; i++)
      paint_squares(painter, plain, &samples[i], gather_squares(row_pairs, &samples[i].indexes));
    return;
  }
  /* A loop for each row of the source: one for both would run out of registers for the indexes. */
  Squares read[SAMPLES_AT_ONCE];
  for (int i = 0; i < count; i++) {
    if (smooth) read[i].upper = gather_neighbours(upper, &samples[i].indexes);
    else read[i].upper.left = gather(upper, &samples[i].indexes);
  }
  for (int i = 0; smooth && i < count; i++)
    read[i].lower = gather_neighbours(lower, &samples[i].indexes);
  for (int i = 0; i < count; i++) {
    const Sample *s = &samples[i];
    if (smooth) paint_squares(painter, plain, s, read[i]);
    else paint_source(painter, plain, s->x, s->y, split(read[i].upper.left), s->weight);
  }
}

INLINE void draw_affine_image(const Painter *painter, bool plain, bool smooth) {
  const ImageCommand *image = &painter->command->image;
  const Mapping *map = &image->mapping;
  Box box = painter->box;
  int top = painter->command->box.top, stride = (int)(image->surface->stride / 4);
  Plane u = {map->u, map->u_by_x, map->u_by_y}, v = {map->v, map->v_by_x, map->v_by_y};
  const SoftBorder *border = image->soft_border;
  Slab across = {0}, down = {0};
  if (border) {
    across = slab_between(u, border->source.left, border->source.right);
    down = slab_between(v, border->source.top, border->source.bottom);
  }
  /* Where the ink stays clear of the border, there is nothing to antialias. */
  float fringe = 0.5F * (fabsf(u.by_x) + fabsf(u.by_y) + fabsf(v.by_x) + fabsf(v.by_y));
  bool softens = border && border->ink.margin < fringe;

  int32_t firsts[BAND_HEIGHT] = {0}, ends[BAND_HEIGHT] = {0};
  for (int row = 0, y = box.top - top; row < box_height(box); row += LANES, y += LANES) {
    Floats first = floats(0), end = floats((float)box_width(box));
    if (border) narrow_to_ink(&border->ink, u, v, y, &first, &end);
    if (softens) {
      narrow_columns(across.distance, across.reach, y, &first, &end);
      narrow_columns(down.distance, down.reach, y, &first, &end);
    }
    store(firsts + row, (Pixels)truncated(first));
    store(ends + row, (Pixels)truncated(end));
  }

  /* From here on, u and v are in TEXEL_STEPS, ready to be rounded down. */
  float shift = smooth ? 0.5F / TEXEL_STEPS - 0.5F : 0;
  u = plane_scaled(u, shift, TEXEL_STEPS);
  v = plane_scaled(v, shift, TEXEL_STEPS);
  float left = (float)(image->first_column * TEXEL_STEPS),
        right = (float)(image->last_column * TEXEL_STEPS);
  float upper = (float)(image->first_row * TEXEL_STEPS),
        lower = (float)(image->last_row * TEXEL_STEPS);
  float alpha = painter->command->alpha;
  Sample samples[SAMPLES_AT_ONCE];
  int count = 0;
  for (int y = box.top; y < box.bottom; y++) {
    float row = (float)(y - top);
    for (int x = firsts[y - box.top], end = ends[y - box.top]; x < end; x += LANES) {
      Floats columns = counting_from(x);
      Ints column = truncated_small(clamped(plane_at(u, columns, row), left, right));
      Ints line = truncated_small(clamped(plane_at(v, columns, row), upper, lower));
      Halves weight = painter->alpha;
      if (softens)
        weight = both_low(truncated_small(share_in_slab(across, columns, row) * alpha *
                                              share_in_slab(down, columns, row) +
                                          0.5F));
      Sample *sample = &samples[count++];
      spill(&sample->indexes, texel_index(line) * stride + texel_index(column));
      sample->across = texel_weights(column);
      sample->down = texel_weights(line);
      sample->weight = weight & (Halves)first_lanes(end - x);
      sample->x = box.left + x;
      sample->y = y;
      if (count < SAMPLES_AT_ONCE) continue;
      paint_samples(painter, plain, smooth, samples, count);
      count = 0;
    }
  }
  paint_samples(painter, plain, smooth, samples, count);
}
