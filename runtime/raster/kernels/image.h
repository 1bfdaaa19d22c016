/* Images. Axis-aligned ("upright") ones have fast paths: a column of vectors shares its horizontal
 * filter weights, and an unscaled image is a copy, or has one vertical weight for all its rows. */
#pragma once
#include "raster/kernels/image_affine.h"

/* ---- Upright ---- */

/* Positions in TEXEL_STEPS, held between the first and the last pixel that may be read. */
INLINE Ints texel_steps(Floats positions, int first, int last, bool smooth) {
  if (!smooth) return truncated_small(clamped(positions, (float)first, (float)last)) * TEXEL_STEPS;
  return truncated_small(clamped(positions - 0.5F, (float)first, (float)last) * TEXEL_STEPS + 0.5F);
}

typedef enum { FETCH_IN_A_ROW, FETCH_NARROW, FETCH_WIDE, FETCH_SCATTERED } Fetch;

/* What a column of vectors reads from any source row. */
typedef struct {
  const uint8_t *first; /* in the image's first row */
  ptrdiff_t stride;
  Ints offsets; /* from `first` */
  Indexes scattered;
  Halves weights;
} Strip;

/* For a smoothed image whose width is not scaled, `x` pixels into a box that has `count` more. */
INLINE Strip unscaled_strip(const ImageCommand *image, int x, int count) {
  Floats u = counting_from(x) + image->mapping.u;
  int first = (int)(u[0] + 0.5F) - 1;
  /* A lane that is held at the source's edge takes all of one neighbour. */
  Ints weights = texel_steps(u, image->first_column, image->last_column, true) -
                 (first + lane_numbers()) * TEXEL_STEPS;
  Strip strip;
  strip.first = (const uint8_t *)(surface_pixels(image->surface, 0) + first);
  strip.stride = image->surface->stride;
  strip.offsets = lane_numbers();
  strip.weights = mix_weights(weights & first_lanes(count)); /* the rest are out of range */
  return strip;
}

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

/* Whether the vector at `x` may go to paint_whole_source. */
INLINE bool is_whole_vector(const Painter *painter, bool plain, int x) {
  return plain && painter->command->alpha == 255 && x + LANES <= painter->box.right;
}

/* `rows` holds the source position of each row of the box, in TEXEL_STEPS. */
INLINE void draw_strip(const Painter *painter, bool plain, bool smooth, Fetch fetch,
                       const Strip *strip, const uint32_t *rows, int x, bool replaces) {
  Box box = painter->box;
  Halves weight = painter->alpha & (Halves)first_lanes(box.right - x);
  bool is_whole = is_whole_vector(painter, plain, x);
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
    else if (is_whole) paint_whole_source(painter, x, y, source);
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
      replaces = !(opacity & HAS_GAPS) && is_whole_vector(painter, plain, x);
    }

    if (smooth && map.u_by_x == 1 && !image->is_inset) {
      Strip strip = unscaled_strip(image, x - box.left, box.right - x);
      draw_strip(painter, plain, smooth, FETCH_IN_A_ROW, &strip, rows, x, replaces);
      continue;
    }
    Strip strip;
    strip.stride = image->surface->stride;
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

/* ---- Unscaled, and moved by a part of a pixel ---- */

INLINE void draw_shifted_strip(const Painter *painter, bool plain, const Strip *strip, int x,
                               int steps_down, const Halves *weight) {
  const ImageCommand *image = &painter->command->image;
  int first = image->first_row, last = image->last_row;
  int row = (steps_down + TEXEL_STEPS) / TEXEL_STEPS - 1;
  Halves down = texel_weights(ints(steps_down));
  Channels upper = fetch_row(strip, min_int(max_int(row, first), last), FETCH_IN_A_ROW, true);
  for (int y = painter->box.top; y < painter->box.bottom; y++) {
    Channels lower = fetch_row(strip, min_int(++row, last), FETCH_IN_A_ROW, true);
    Channels source = mix(upper, lower, down);
    if (weight) paint_source(painter, plain, x, y, source, *weight);
    else paint_whole_source(painter, x, y, source);
    upper = lower;
  }
}

INLINE void draw_shifted_image(const Painter *painter, bool plain) {
  const Command *command = painter->command;
  const ImageCommand *image = &command->image;
  Box box = painter->box;
  int steps_down =
      (int)((image->mapping.v - 0.5F) * TEXEL_STEPS) + (box.top - command->box.top) * TEXEL_STEPS;
  for (int x = box.left; x < box.right; x += LANES) {
    Strip strip = unscaled_strip(image, x - box.left, box.right - x);
    Halves weight = painter->alpha & (Halves)first_lanes(box.right - x);
    if (is_whole_vector(painter, plain, x))
      draw_shifted_strip(painter, true, &strip, x, steps_down, NULL);
    else draw_shifted_strip(painter, plain, &strip, x, steps_down, &weight);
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
      else if (plain && !is_faded) paint_whole_source(painter, box.left + x, y, split(source));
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
  if (image->soft_border || map->u_by_y != 0 || map->v_by_x != 0) {
    if (image->smooth) draw_affine_image(&painter, plain, true);
    else draw_affine_image(&painter, plain, false);
    return;
  }
  bool is_unscaled = map->u_by_x == 1 && map->v_by_y == 1;
  if (image->smooth) {
    if (is_unscaled && !image->is_inset && box_width(painter.box) < WORTH_CONSULTING_OPACITY)
      draw_shifted_image(&painter, plain);
    else draw_upright_image(&painter, plain, true);
    return;
  }
  if (is_unscaled) {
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
