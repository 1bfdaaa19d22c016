/* Images. All three routes read the same source pixels with the same weights: any transform; an
 * upright one, where a column of vectors shares its horizontal work; and a plain copy. */
#pragma once
#include "raster/kernels/painter.h"

/* Positions in TEXEL_STEPS, held between the first and the last pixel that may be read. */
INLINE Ints texel_steps(Floats positions, int first, int last, bool smooth) {
  if (!smooth) return truncated(clamped(positions, (float)first, (float)last)) * TEXEL_STEPS;
  return truncated(clamped(positions - 0.5F, (float)first, (float)last) * TEXEL_STEPS + 0.5F);
}
INLINE Ints texel_index(Ints steps) { return (Ints)((Pixels)steps / TEXEL_STEPS); }
INLINE Halves texel_weights(Ints steps) { return mix_weights(steps & (TEXEL_STEPS - 1)); }

/* ---- Any transform ---- */

/* One of the two pairs of opposite sides of the source rectangle. */
typedef struct {
  float from, to, pixels_per_texel;
  float start, by_x, by_y;
} Sides;

INLINE Sides sides_of(float from, float to, float start, float by_x, float by_y) {
  return (Sides){from, to, 1 / sqrtf(by_x * by_x + by_y * by_y), start, by_x, by_y};
}

INLINE Floats share_between_sides(Sides sides, Floats positions) {
  Floats after = least((positions - sides.from) * sides.pixels_per_texel, floats(0.5F));
  Floats before = least((sides.to - positions) * sides.pixels_per_texel, floats(0.5F));
  return most(after + before, floats(0));
}

/* Narrows, for LANES rows from `y` on, the columns that may lie between the sides. */
INLINE void narrow_to_sides(Sides sides, int y, Floats *first, Floats *end) {
  if (fabsf(sides.by_x) < 1e-9F) return;
  float fringe = 0.5F / sides.pixels_per_texel, columns_per_texel = 1 / sides.by_x;
  Floats start = sides.start + counting_from(y) * sides.by_y;
  Floats one = (sides.from - fringe - start) * columns_per_texel;
  Floats other = (sides.to + fringe - start) * columns_per_texel;
  *first = least(most(least(one, other) + 1, *first), *end);
  *end = most(least(most(one, other) + 1, *end), *first);
}

INLINE Channels sample(const ImageCommand *image, const uint32_t *pixels, int stride, Positions p,
                       bool smooth) {
  Ints x = texel_steps(p.u, image->first_column, image->last_column, smooth);
  Ints y = texel_steps(p.v, image->first_row, image->last_row, smooth);
  Indexes indexes;
  spill(&indexes, texel_index(y) * stride + texel_index(x));
  if (!smooth) return split(gather(pixels, &indexes));
  Halves across = texel_weights(x);
  return mix(mix_neighbours(gather_neighbours(pixels, &indexes), across),
             mix_neighbours(gather_neighbours(pixels + stride, &indexes), across),
             texel_weights(y));
}

INLINE void draw_turned_image(const Painter *painter, bool plain, bool smooth) {
  ImageCommand image = painter->command->image;
  Mapping map = image.mapping;
  Box box = painter->box;
  int top = painter->command->box.top, stride = (int)(image.surface->stride / 4);
  const uint32_t *pixels = surface_pixels(image.surface, 0);
  Sides across = sides_of(image.left, image.right, map.u, map.u_by_x, map.u_by_y);
  Sides down = sides_of(image.top, image.bottom, map.v, map.v_by_x, map.v_by_y);

  int32_t firsts[BAND_HEIGHT] = {0}, ends[BAND_HEIGHT] = {0};
  for (int row = 0; row < box_height(box); row += LANES) {
    Floats first = floats(0), end = floats((float)box_width(box));
    if (image.soft_edges) {
      narrow_to_sides(across, box.top - top + row, &first, &end);
      narrow_to_sides(down, box.top - top + row, &first, &end);
    }
    store(firsts + row, (Pixels)truncated(first));
    store(ends + row, (Pixels)truncated(end));
  }
  for (int y = box.top; y < box.bottom; y++) {
    for (int x = firsts[y - box.top], end = ends[y - box.top]; x < end; x += LANES) {
      Positions p = positions_at(&map, x, y - top);
      Ints coverage = ints(255);
      if (image.soft_edges)
        coverage = to_coverage(share_between_sides(across, p.u) * share_between_sides(down, p.v));
      Halves weight = scale_halves(both_low(coverage & first_lanes(end - x)), painter->alpha);
      paint_source(painter, plain, box.left + x, y, sample(&image, pixels, stride, p, smooth),
                   weight);
    }
  }
}

/* ---- Upright ---- */

typedef enum { FETCH_IN_A_ROW, FETCH_NARROW, FETCH_WIDE, FETCH_SCATTERED } Fetch;

/* What a column of vectors reads from any source row. */
typedef struct {
  const uint8_t *first; /* in the image's first row */
  ptrdiff_t stride;
  Ints offsets; /* from `first` */
  Indexes scattered;
  Halves weights;
} Strip;

INLINE Channels fetch_row(const Strip *strip, int row, Fetch fetch, bool smooth) {
  const uint32_t *base = (const uint32_t *)(strip->first + row * strip->stride);
  Ints at = strip->offsets;
  Neighbours pixels;
  if (fetch != FETCH_IN_A_ROW) __builtin_prefetch(base + 4 * LANES);
  switch (fetch) {
  case FETCH_IN_A_ROW: pixels = (Neighbours){load(base), load(base + 1)}; break;
  case FETCH_NARROW: pixels = (Neighbours){pick_narrow(base, at), pick_narrow(base, at + 1)}; break;
  case FETCH_WIDE: pixels = (Neighbours){pick_wide(base, at), pick_wide(base, at + 1)}; break;
  default:
    if (!smooth) return split(gather(base, &strip->scattered));
    pixels = gather_neighbours(base, &strip->scattered);
  }
  return smooth ? mix_neighbours(pixels, strip->weights) : split(pixels.left);
}

/* `rows` holds the source position of each row of the box, in TEXEL_STEPS. */
INLINE void draw_strip(const Painter *painter, bool plain, bool smooth, Fetch fetch,
                       const Strip *strip, const uint32_t *rows, int x, bool replaces) {
  Box box = painter->box;
  Halves weight = painter->alpha & (Halves)first_lanes(box.right - x);
  int held = -2; /* `upper` is this source row, and `lower` the next */
  Channels upper = {0}, lower = {0};
  for (int y = box.top; y < box.bottom; y++) {
    int row = (int)(rows[y - box.top] / TEXEL_STEPS);
    if (row != held) {
      upper = smooth && row == held + 1 ? lower : fetch_row(strip, row, fetch, smooth);
      if (smooth) lower = fetch_row(strip, row + 1, fetch, smooth);
      held = row;
    }
    Channels source = upper;
    if (smooth) source = mix(upper, lower, texel_weights(ints((int32_t)rows[y - box.top])));
    if (plain && replaces) store(pixel_at(painter, x, y), join(source));
    else paint_source(painter, plain, x, y, source, weight);
  }
}

/* HAS_INK and HAS_GAPS for a part of the image; `right` and `bottom` are in it. */
INLINE int opacity_of(const ImageCommand *image, int left, int top, int right, int bottom) {
  if (!image->has_opacity) return HAS_INK | HAS_GAPS;
  int columns = opacity_columns(image->surface), found = 0;
  int first = max_int(left, 0) / OPACITY_TILE;
  int last = min_int(right, image->last_column) / OPACITY_TILE;
  for (int y = top / OPACITY_TILE; y <= min_int(bottom, image->last_row) / OPACITY_TILE; y++)
    for (int x = first; x <= last; x++) found |= image->surface->opacity[y * columns + x];
  return found;
}

enum { WORTH_CONSULTING_OPACITY = 128 }; /* the width of a drawing, in pixels */

INLINE void draw_upright_image(const Painter *painter, bool plain, bool smooth) {
  const Command *command = painter->command;
  const ImageCommand *image = &command->image;
  Mapping map = image->mapping;
  Box box = painter->box;
  uint32_t rows[BAND_HEIGHT] = {0};
  for (int row = 0; row < box_height(box); row += LANES) {
    Floats v = map.v + counting_from(box.top - command->box.top + row) * map.v_by_y;
    store(rows + row, (Pixels)texel_steps(v, image->first_row, image->last_row, smooth));
  }

  for (int x = box.left; x < box.right; x += LANES) {
    Floats u = counting_from(x - box.left) * map.u_by_x + map.u;
    Ints steps = texel_steps(u, image->first_column, image->last_column, smooth);
    Ints columns = texel_index(steps);
    int first = min_int(columns[0], columns[LANES - 1]);
    int last = max_int(columns[0], columns[LANES - 1]) + 1;

    bool replaces = false;
    if (plain && box_width(box) >= WORTH_CONSULTING_OPACITY) {
      int one = (int)rows[0] / TEXEL_STEPS, other = (int)rows[box_height(box) - 1] / TEXEL_STEPS;
      int opacity = opacity_of(image, first, min_int(one, other), last, max_int(one, other) + 1);
      if (!(opacity & HAS_INK)) continue;
      replaces = !(opacity & HAS_GAPS) && command->alpha == 255 && x + LANES <= box.right;
    }

    Strip strip;
    strip.stride = image->surface->stride;
    if (smooth && map.u_by_x == 1) {
      /* A lane that was held at the source's edge takes all of one neighbour. */
      first = (int)(u[0] + 0.5F) - 1;
      strip.first = (const uint8_t *)(surface_pixels(image->surface, 0) + first);
      strip.offsets = lane_numbers();
      strip.weights = mix_weights(steps - (first + lane_numbers()) * TEXEL_STEPS);
      draw_strip(painter, plain, smooth, FETCH_IN_A_ROW, &strip, rows, x, replaces);
      continue;
    }
    strip.first = (const uint8_t *)(surface_pixels(image->surface, 0) + first);
    strip.offsets = columns - first;
    strip.weights = texel_weights(steps);
    if (last - first < NARROW_WINDOW) {
      draw_strip(painter, plain, smooth, FETCH_NARROW, &strip, rows, x, replaces);
    } else if (last - first < WIDE_WINDOW) {
      draw_strip(painter, plain, smooth, FETCH_WIDE, &strip, rows, x, replaces);
    } else {
      spill(&strip.scattered, strip.offsets);
      draw_strip(painter, plain, smooth, FETCH_SCATTERED, &strip, rows, x, replaces);
    }
  }
}

/* ---- Pixel for pixel ---- */

INLINE void draw_unscaled_image(const Painter *painter, bool plain, int left, int top) {
  const ImageCommand *image = &painter->command->image;
  Box box = painter->box;
  int width = box_width(box), whole = width / LANES * LANES;
  int opacity = opacity_of(image, left, top, left + width - 1, top + box_height(box) - 1);
  if (plain && !(opacity & HAS_INK)) return;
  bool is_faded = painter->command->alpha < 255, replaces = !(opacity & HAS_GAPS) && !is_faded;
  Halves last_weight = painter->alpha & (Halves)first_lanes(width - whole);
  ptrdiff_t stride = image->surface->stride / 4;
  const uint32_t *row = surface_pixels(image->surface, top) + left;
  for (int y = box.top; y < box.bottom; y++, row += stride) {
    for (int x = 0; x < whole; x += LANES) {
      Pixels source = load(row + x);
      if (plain && replaces) store(pixel_at(painter, box.left + x, y), source);
      else paint_source(painter, plain, box.left + x, y, split(source), painter->alpha);
    }
    if (whole < width)
      paint_source(painter, plain, box.left + whole, y, split(load(row + whole)), last_weight);
  }
}

INLINE void draw_image(const Command *command, Surface *surface, int band, bool plain) {
  Painter painter = painter_for(command, surface, band);
  const ImageCommand *image = &command->image;
  const Mapping *map = &image->mapping;
  if (image->soft_edges || map->u_by_y != 0 || map->v_by_x != 0) {
    if (image->smooth) draw_turned_image(&painter, plain, true);
    else draw_turned_image(&painter, plain, false);
    return;
  }
  if (image->smooth) {
    draw_upright_image(&painter, plain, true);
    return;
  }
  if (map->u_by_x == 1 && map->v_by_y == 1) {
    int left = (int)map->u, top = (int)map->v + painter.box.top - command->box.top;
    if (map->u >= (float)image->first_column && map->v >= (float)image->first_row &&
        left + box_width(painter.box) <= image->last_column + 1 &&
        top + box_height(painter.box) <= image->last_row + 1) {
      draw_unscaled_image(&painter, plain, left, top);
      return;
    }
  }
  draw_upright_image(&painter, plain, false);
}
