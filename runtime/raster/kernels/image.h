/* Images. Axis-aligned ("upright") ones have fast paths: a column of vectors shares its horizontal
 * filter weights, and an unscaled image is a copy, or has one vertical weight for all its rows. */
#pragma once
#include "raster/kernels/image_affine.h"
#include "raster/kernels/opacity.h"
#include "raster/kernels/simd_row_filter.h"

/* ---- Upright ---- */

/* Positions in TEXEL_STEPS, held between the first and the last pixel that may be read. */
INLINE Ints texel_steps(Floats positions, int first, int last, bool smooth) {
  if (!smooth) return truncated_small(clamped(positions, (float)first, (float)last)) * TEXEL_STEPS;
  return rounded(clamped(positions - ONE_HALF, (float)first, (float)last) * TEXEL_STEPS);
}

INLINE Ints column_steps(const ImageCommand *image, Floats columns, bool smooth) {
  return texel_steps(columns * image->mapping.u_by_x + image->mapping.u, image->first_column,
                     image->last_column, smooth);
}

typedef enum { FETCH_IN_A_ROW, FETCH_NARROW, FETCH_WIDE, FETCH_FILTERED, FETCH_SCATTERED } Fetch;

/* What a column of vectors reads from any source row. */
typedef struct {
  Ints offsets; /* from `first` */
  Indexes scattered;
  Halves weights;
  const uint8_t *first; /* in the image's first row */
  ptrdiff_t stride;
  const Channels *filtered; /* by filter_row, from the row `first_filtered` on */
  int first_filtered;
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

INLINE Channels fetch_row(const Strip *strip, ptrdiff_t offset, Fetch fetch, bool smooth) {
  const uint32_t *base = (const uint32_t *)(strip->first + offset);
  Ints at = strip->offsets;
  Neighbours pixels;
  if (fetch != FETCH_IN_A_ROW && LANES > 4) __builtin_prefetch(base + 4 * LANES);
  switch (fetch) {
  case FETCH_IN_A_ROW: pixels = (Neighbours){load(base), load(base + 1)}; break;
  case FETCH_NARROW: pixels = (Neighbours){pick_narrow(base, at), pick_narrow(base, at + 1)}; break;
  case FETCH_WIDE: pixels = (Neighbours){pick_wide(base, at), pick_wide(base, at + 1)}; break;
  default:
    if (!smooth) return split(gather(base, &strip->scattered));
    pixels = gather_neighbours(base, &strip->scattered);
  }
  if (!smooth) return split(pixels.left);
  if (fetch == FETCH_IN_A_ROW) return mix_neighbours(pixels, strip->weights);
  return mix_down(pixels, strip->weights);
}

/* Whether the vector at `x` may go to paint_whole_source. */
INLINE bool is_whole_vector(const Painter *painter, bool plain, int x) {
  return plain && painter->command->alpha == 255 && x + LANES <= painter->box.right;
}

/* What a row of the target reads. */
typedef struct {
  Halves weights;
  int index;        /* of the upper of its two source rows */
  ptrdiff_t offset; /* of that row, in bytes */
} SourceRow;

/* Two rows of a strip, each filtered across. */
typedef struct {
  ptrdiff_t offset; /* of the upper one */
  Channels upper, lower;
} HeldRows;

INLINE Channels sample_strip(const Strip *strip, HeldRows *held, const SourceRow *row, Fetch fetch,
                             bool smooth) {
  if (fetch == FETCH_FILTERED) {
    const Channels *upper = strip->filtered + (row->index - strip->first_filtered);
    return unshuffled(mix_up(upper[0], upper[1], row->weights));
  }
  ptrdiff_t offset = row->offset;
  if (offset != held->offset) {
    bool is_next = smooth && offset == held->offset + strip->stride;
    held->upper = is_next ? held->lower : fetch_row(strip, offset, fetch, smooth);
    if (smooth) held->lower = fetch_row(strip, offset + strip->stride, fetch, smooth);
    held->offset = offset;
  }
  if (!smooth) return held->upper;
  if (fetch == FETCH_IN_A_ROW) return mix(held->upper, held->lower, row->weights);
  return mix_up(held->upper, held->lower, row->weights);
}

/* `part` counts from the top of the box, and has at least one row. */
INLINE void draw_strip(const Painter *painter, bool plain, bool smooth, Fetch fetch,
                       const Strip *strip, const SourceRow *rows, int x, Opacity part) {
  const SourceRow *row = rows + part.top, *end = rows + part.bottom;
  int y = painter->box.top + part.top;
  HeldRows held = {.offset = -2 * strip->stride};
  if (!is_whole_vector(painter, plain, x)) {
    Halves weight = painter->alpha & (Halves)first_lanes(painter->box.right - x);
    for (; row < end; row++, y++)
      paint_source(painter, plain, x, y, sample_strip(strip, &held, row, fetch, smooth), weight);
    return;
  }
  uint8_t *pixels = (uint8_t *)pixel_at(painter, x, y);
  if (!part.has_gaps) {
    for (; row < end; row++, pixels += painter->stride)
      store(pixels, join(sample_strip(strip, &held, row, fetch, smooth)));
    return;
  }
  /* Software pipelining: a row is blended while the next is sampled. */
  Channels source = sample_strip(strip, &held, row, fetch, smooth);
  for (; ++row < end; pixels += painter->stride) {
    Channels next = sample_strip(strip, &held, row, fetch, smooth);
    store(pixels, over(source, load(pixels)));
    source = next;
  }
  store(pixels, over(source, load(pixels)));
}

/* Planning many strips before drawing any keeps the end of one from delaying the next. The strips
 * of a block share one look at the opacity map. */
enum { STRIPS_AT_ONCE = 32, BLOCK_WIDTH = 2 * LANES };
typedef struct {
  Ints steps;
  int x;
  Opacity part;
} PlannedStrip;

/* Filters all the source rows of a strip first, unless it skips some. Whether a row of the target
 * needs one more of them, or two, is a branch that the processor cannot predict. */
INLINE bool filter_rows(Strip *strip, const SourceRow *rows, Opacity part, Channels *filtered) {
  int one = rows[part.top].index, other = rows[part.bottom - 1].index;
  int count = abs(other - one) + 2;
  RowFilter filter;
  if (count > 2 * (part.bottom - part.top) ||
      !row_filter_start(&filter, strip->offsets, strip->weights))
    return false;
  strip->filtered = filtered;
  strip->first_filtered = min_int(one, other);
  const uint8_t *row = strip->first + strip->first_filtered * strip->stride;
  for (int i = 0; i < count; i++, row += strip->stride)
    filtered[i] = filter_row(&filter, (const uint32_t *)row);
  return true;
}

INLINE void draw_planned_strip(const Painter *painter, bool plain, bool smooth,
                               const PlannedStrip *plan, const SourceRow *rows) {
  const ImageCommand *image = &painter->command->image;
  int x = plan->x;
  if (smooth && image->mapping.u_by_x == 1) {
    Strip strip = unscaled_strip(image, x - painter->box.left, painter->box.right - x);
    draw_strip(painter, plain, smooth, FETCH_IN_A_ROW, &strip, rows, x, plan->part);
    return;
  }
  Ints columns = texel_index(plan->steps);
  int first = min_int(columns[0], columns[LANES - 1]);
  int reach = abs(columns[LANES - 1] - columns[0]) + 1;
  Channels filtered[2 * BAND_HEIGHT];
  Strip strip;
  strip.stride = image->surface->stride;
  strip.first = (const uint8_t *)(surface_pixels(image->surface, 0) + first);
  strip.offsets = columns - first;
  strip.weights = byte_weights(plan->steps & TEXEL_FRACTION);
  if (reach < NARROW_WINDOW && LANES > 4) {
    draw_strip(painter, plain, smooth, FETCH_NARROW, &strip, rows, x, plan->part);
  } else if (smooth && filter_rows(&strip, rows, plan->part, filtered)) {
    draw_strip(painter, plain, smooth, FETCH_FILTERED, &strip, rows, x, plan->part);
  } else if (reach < WIDE_WINDOW && LANES > (smooth ? 8 : 4)) {
    draw_strip(painter, plain, smooth, FETCH_WIDE, &strip, rows, x, plan->part);
  } else {
    spill(&strip.scattered, strip.offsets);
    draw_strip(painter, plain, smooth, FETCH_SCATTERED, &strip, rows, x, plan->part);
  }
}

enum { PAGE_PIXELS = 1024, CACHE_LINE_PIXELS = 16 };

/* True for a shrunk backdrop. Sprites tend to be cached already, and wide vectors prefetch. */
INLINE bool is_worth_warming(const ImageCommand *image, Box box, bool smooth) {
  float step = fabsf(image->mapping.u_by_x);
  return step > 1 && step < 4 && step * (float)box_width(box) > PAGE_PIXELS && smooth && LANES == 4;
}

/* Strips walk down the source, where each row is a cache miss on another page. Reading along the
 * rows first lets the misses overlap. These are real loads, since the web has no prefetch. */
static void warm_cache(const ImageCommand *image, const PlannedStrip *strips, int count,
                       const SourceRow *rows) {
  int from = texel_index(strips[0].steps)[0], to = texel_index(strips[count - 1].steps)[LANES - 1];
  int top = BAND_HEIGHT, bottom = 0;
  for (int i = 0; i < count; i++) {
    top = min_int(top, strips[i].part.top);
    bottom = max_int(bottom, strips[i].part.bottom);
  }
  const uint8_t *pixels = (const uint8_t *)surface_pixels(image->surface, 0);
  ptrdiff_t stride = image->surface->stride;
  for (int row = top; row < bottom; row++) {
    const volatile uint32_t *upper = (const uint32_t *)(pixels + rows[row].offset);
    const volatile uint32_t *lower = (const uint32_t *)(pixels + rows[row].offset + stride);
    for (int x = min_int(from, to); x <= max_int(from, to); x += CACHE_LINE_PIXELS)
      (void)(upper[x] | lower[x]);
  }
}

/* Widths of drawings, in pixels. */
enum { WORTH_CONSULTING_OPACITY = 8 * LANES, WIDEST_SHIFTED = 127 };

INLINE void draw_upright_image(const Painter *painter, bool plain, bool smooth) {
  const Command *command = painter->command;
  const ImageCommand *image = &command->image;
  Mapping map = image->mapping;
  Box box = painter->box;
  int height = box_height(box);
  int32_t places[BAND_HEIGHT];
  if (height <= 0) return;
  for (int row = 0; row < height; row += LANES) {
    Floats v = map.v + counting_from(box.top - command->box.top + row) * map.v_by_y;
    store(places + row, (Pixels)texel_steps(v, image->first_row, image->last_row, smooth));
  }
  SourceRow rows[BAND_HEIGHT];
  for (int row = 0; row < height; row++) {
    if (smooth)
      rows[row].weights = image->mapping.u_by_x == 1 ? texel_weights(ints(places[row]))
                                                     : halves(places[row] & (TEXEL_STEPS - 1));
    rows[row].index = (int)((uint32_t)places[row] / TEXEL_STEPS);
    rows[row].offset = rows[row].index * image->surface->stride;
  }
  bool consults = plain && image->has_opacity && box_width(box) >= WORTH_CONSULTING_OPACITY;
  BandSpan span = {min_int(places[0], places[height - 1]), max_int(places[0], places[height - 1]),
                   (int)clamp((1 << 16) / (fabsf(map.v_by_y) * TEXEL_STEPS), 0, 1 << 16), height,
                   map.v_by_y < 0};

  for (int x = box.left; x < box.right;) {
    PlannedStrip strips[STRIPS_AT_ONCE];
    int count = 0;
    while (x < box.right && count <= STRIPS_AT_ONCE - BLOCK_WIDTH / LANES) {
      Opacity part = {0, height, true};
      if (consults) {
        Floats ends = to_floats(lane_numbers() * (BLOCK_WIDTH - 1) + (x - box.left));
        part = block_opacity(image, &span, column_steps(image, ends, smooth));
      }
      for (int end = min_int(x + BLOCK_WIDTH, box.right); x < end; x += LANES) {
        strips[count] =
            (PlannedStrip){column_steps(image, counting_from(x - box.left), smooth), x, part};
        count += part.top < part.bottom;
      }
    }
    if (count > 0 && is_worth_warming(image, box, smooth)) warm_cache(image, strips, count, rows);
    for (int i = 0; i < count; i++) draw_planned_strip(painter, plain, smooth, &strips[i], rows);
  }
}

/* ---- Unscaled, and moved by a part of a pixel ---- */

INLINE void draw_shifted_strip(const Painter *painter, bool plain, const Strip *strip, int x,
                               int steps_down, const Halves *weight) {
  const ImageCommand *image = &painter->command->image;
  int first = image->first_row, last = image->last_row;
  int row = (steps_down + TEXEL_STEPS) / TEXEL_STEPS - 1;
  Halves down = texel_weights(ints(steps_down));
  Channels upper =
      fetch_row(strip, min_int(max_int(row, first), last) * strip->stride, FETCH_IN_A_ROW, true);
  for (int y = painter->box.top; y < painter->box.bottom; y++) {
    Channels lower = fetch_row(strip, min_int(++row, last) * strip->stride, FETCH_IN_A_ROW, true);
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

/* Most of a large clip is clear or solid. */
INLINE void lay_clipped_pixels(const Painter *painter, int x, int end, int y, const uint32_t *row) {
  const PlacedMask *clip = painter->command->clip;
  for (int left = x; (x = end_of_even_clip(clip, x, end, y, 0)) < end; x += LANES) {
    for (int solid_end = end_of_even_clip(clip, x, end, y, -1); x < solid_end; x += LANES)
      paint_whole_source(painter, x, y, split(load(row + (x - left))));
    if (x < end) paint_source(painter, false, x, y, split(load(row + (x - left))), painter->alpha);
  }
}

INLINE void draw_unscaled_image(const Painter *painter, bool plain, int left, int top) {
  const Command *command = painter->command;
  const ImageCommand *image = &command->image;
  Box box = painter->box;
  int width = box_width(box), whole = width / LANES * LANES;
  Opacity part = {top, top + box_height(box), true};
  if (plain && image->has_opacity)
    part = opacity_of(image, (Box){left, top, left + width, part.bottom});
  if (part.top >= part.bottom) return;
  bool is_faded = command->alpha < 255, replaces = !part.has_gaps && !is_faded;
  bool is_only_clipped = !plain && !is_faded && command->blend == BLEND_SOURCE_OVER &&
                         painter->surface->format == SURFACE_COLOR;
  Halves last_weight = painter->alpha & (Halves)first_lanes(width - whole);
  ptrdiff_t stride = image->surface->stride / 4;
  const uint32_t *row = surface_pixels(image->surface, part.top) + left;
  for (int y = box.top + part.top - top; y < box.top + part.bottom - top; y++, row += stride) {
    if (is_only_clipped) {
      lay_clipped_pixels(painter, box.left, box.left + whole, y, row);
    } else {
      for (int x = 0; x < whole; x += LANES) {
        Pixels source = load(row + x);
        if (plain && replaces) store(pixel_at(painter, box.left + x, y), source);
        else if (plain && !is_faded) paint_whole_source(painter, box.left + x, y, split(source));
        else paint_source(painter, plain, box.left + x, y, split(source), painter->alpha);
      }
    }
    if (whole < width)
      paint_source(painter, plain, box.left + whole, y, split(load(row + whole)), last_weight);
  }
}

INLINE void draw_image(const Command *command, Surface *surface, int band, bool plain) {
  Painter painter = painter_for(command, surface, band);
  const ImageCommand *image = &command->image;
  const Mapping *map = &image->mapping;
  /* unscaled_strip would read outside the image. */
  bool overreaches = image->smooth && image->is_inset && map->u_by_x == 1;
  if (image->soft_border || map->u_by_y != 0 || map->v_by_x != 0 || overreaches) {
    if (image->smooth) draw_affine_image(&painter, plain, true);
    else draw_affine_image(&painter, plain, false);
    return;
  }
  bool is_unscaled = map->u_by_x == 1 && map->v_by_y == 1;
  if (image->smooth) {
    if (is_unscaled && box_width(painter.box) <= WIDEST_SHIFTED)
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
