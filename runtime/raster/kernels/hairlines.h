/* Strokes up to a pixel wide, with coverage masks as in an A-buffer: a pixel has a bit for each of
 * its samples. Segments only set bits, so however they meet or cross, they paint their union.
 *
 * A segment is walked along its major axis, and at each step covers a stripe of up to three pixels.
 * It may stray into a margin round the band and the box. */
#pragma once
#include "raster/kernels/painter.h"

typedef struct {
  SampleMasks *samples;
  uint32_t *masks;
  int left, top; /* the pixel of the first mask, at the corner of the margin */
  Box box;
} Marker;

/* Positions across a segment have 32 bits of fraction. */
enum { TO_SAMPLES = 27 };

/* Sets only the samples in `along`. `step` and `side` count from the first mask. */
INLINE void mark_step(const Marker *marker, bool is_steep, size_t step, uint64_t side,
                      uint64_t thickness, uint32_t along) {
  SampleMasks *samples = marker->samples;
  size_t pixel = side >> 32, from = (uint32_t)side >> TO_SAMPLES;
  size_t to = ((uint32_t)side + thickness) >> TO_SAMPLES;
  if (is_steep) {
    *(Stripe *)(marker->masks + step * MASKS_PER_ROW + pixel) |=
        (samples->left_of[to] ^ samples->left_of[from]) & along;
    samples->touched[pixel / LANES] |= 1ULL << step;
    samples->touched[(pixel + (to - 1) / HAIRLINE_SAMPLES) / LANES] |= 1ULL << step;
    return;
  }
  uint32_t *masks = marker->masks + pixel * MASKS_PER_ROW + step;
  Stripe stripe = (samples->above[to] ^ samples->above[from]) & along;
  for (size_t row = 0; row < 3; row++) masks[row * MASKS_PER_ROW] |= stripe[row];
  samples->touched[step / LANES] |= (uint64_t)samples->pixels_reached[to] << pixel;
}

INLINE int steps_until(float rows, float inverse_slope) {
  return (int)MAX(MIN(rows * inverse_slope, 1e6F), -1e6F);
}

INLINE void mark_segment(const Marker *marker, bool is_steep, const Hairline *line) {
  int first = line->start / HAIRLINE_SAMPLES, low = marker->box.top, high = marker->box.bottom;
  if (!is_steep) { /* from where it is wholly above the band to where it is below */
    float row = (float)line->side / (1 << 16) - HAIRLINE_MARGIN;
    int one = steps_until((float)low - 2 - row, line->inverse_slope);
    int other = steps_until((float)high + 1 - row, line->inverse_slope);
    low = first + min_int(one, other);
    high = first + max_int(one, other) + 1;
  }
  size_t start = max_int(line->start, low * HAIRLINE_SAMPLES);
  size_t end = max_int(min_int(line->end, high * HAIRLINE_SAMPLES), 0);
  if (start >= end) return;

  const Stripe *before = is_steep ? marker->samples->above : marker->samples->left_of;
  int step = (int)(start / HAIRLINE_SAMPLES), last = (int)((end - 1) / HAIRLINE_SAMPLES);
  uint32_t along = ~before[start % HAIRLINE_SAMPLES][0];
  uint32_t along_last = before[(end - 1) % HAIRLINE_SAMPLES + 1][0];
  int64_t slope = (int64_t)line->slope * 4, thickness = (int64_t)line->thickness << 17;
  int64_t side = ((int64_t)line->side << 16) + (step - first) * slope -
                 (HAIRLINE_MARGIN + (is_steep ? marker->left : marker->top)) * (1LL << 32);
  int origin = is_steep ? marker->top : marker->left;
  for (; step < last; step++, side += slope, along = ~0U)
    mark_step(marker, is_steep, step - origin, side, thickness, along);
  mark_step(marker, is_steep, last - origin, side, thickness, along & along_last);
}

/* With 64 at once, the end of the loop over those in the band is mispredicted less often. */
RARE static void mark_segments(Marker marker, const HairlinesCommand *lines) {
  for (int first = 0; first < lines->count; first += 64) {
    uint64_t bits = 0;
    for (int i = 0; i < min_int(lines->count - first, 64); i += LANES) {
      Ints rows = (Ints)load(lines->rows + first + i);
      Ints crosses = ((rows & 0xffff) < marker.box.bottom) & (rows >> 16 >= marker.box.top);
      bits |= (uint64_t)lane_bits(crosses) << i;
    }
    for (; bits; bits &= bits - 1) {
      const Hairline *line = &lines->items[first + __builtin_ctzll(bits)];
      if (line->is_steep) mark_segment(&marker, true, line);
      else mark_segment(&marker, false, line);
    }
  }
}

/* A population count, scaled to 255. */
INLINE Ints coverage_of_samples(Pixels masks) {
  masks -= masks >> 1 & 0x55555555;
  masks = (masks & 0x33333333) + (masks >> 2 & 0x33333333);
  masks = (masks + (masks >> 4)) & 0x0f0f0f0f;
  masks += masks >> 8;
  masks = (masks + (masks >> 16)) & 0x3f;
  return (Ints)(masks * 8 - (masks >> 5));
}

/* Paints a column of vectors, and clears its masks. `rows` has a bit for each that has any. */
INLINE void paint_marked(const Painter *painter, bool plain, int x, uint32_t *masks,
                         uint32_t rows) {
  Box box = painter->box;
  Ints inside = first_lanes(box.right - x) & ~first_lanes(box.left - x);
  uint32_t shown = any_lane(inside) ? ~0U >> (BAND_HEIGHT - box_height(box)) : 0;
  for (uint32_t hidden = rows & ~shown; hidden; hidden &= hidden - 1)
    store(masks + (size_t)__builtin_ctz(hidden) * MASKS_PER_ROW, pixels_of(0));
  for (rows &= shown; rows; rows &= rows - 1) {
    int row = __builtin_ctz(rows);
    uint32_t *cell = masks + (size_t)row * MASKS_PER_ROW;
    Ints coverage = coverage_of_samples(load(cell)) & inside;
    store(cell, pixels_of(0));
    paint(painter, plain, x, box.top + row, coverage);
  }
}

INLINE void draw_hairlines(const Command *command, Surface *surface, int band, SampleMasks *samples,
                           bool plain) {
  Painter painter = painter_for(command, surface, band);
  Box box = painter.box;
  int left = (box.left / EDGE_ALIGNMENT - 1) * EDGE_ALIGNMENT;
  uint32_t *masks = (uint32_t *)cache_aligned(samples->masks);
  mark_segments((Marker){samples, masks, left, box.top - HAIRLINE_MARGIN, box},
                &command->hairlines);

  masks += (size_t)HAIRLINE_MARGIN * MASKS_PER_ROW;
  int columns = (box.right + HAIRLINE_MARGIN - left) / LANES + 1;
  for (int column = 0; column < columns; column++) {
    while (column < columns && is_zero((Ints)load(samples->touched + column))) column += LANES / 2;
    uint32_t rows = (uint32_t)(samples->touched[column] >> HAIRLINE_MARGIN);
    samples->touched[column] = 0;
    paint_marked(&painter, plain, left + column * LANES, masks + (size_t)column * LANES, rows);
  }
}
