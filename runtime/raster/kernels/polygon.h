/* Polygons, by exact signed area. raster/sweep.c has already applied the fill rule.
 *
 * Each edge adds, to every pixel of a row, the area of that pixel that lies to its right. For the
 * vectors that it crosses that goes into `sums`; for all later ones it is one number, in
 * `carries`. The sums are integers, so neither their order nor the vector width matters.
 *
 * Each step makes a list for the next, so that a few long loops take the place of many short ones,
 * whose ends a processor cannot predict. */
#pragma once
#include "raster/kernels/painter.h"

enum { FULL_PIXEL = EDGE_STEPS * 256 };

/* The carry of a vector that has sums holds this bit, which areas leave free. */
enum { TOUCHED = 1 };

/* A cell is a vector of a row. */
typedef struct {
  uint32_t *sums, *carries;
  int cells_per_row;
  float left[BAND_HEIGHT + LANES], right[BAND_HEIGHT + LANES]; /* of the edges in each row */
} Accumulator;

/* Segments of edges, each inside one row. x counts from the first cell that the segment touches. */
enum { SEGMENTS_AT_ONCE = 128, SEGMENTS_ROOM = SEGMENTS_AT_ONCE + LANES };
typedef struct {
  float left[SEGMENTS_ROOM], right[SEGMENTS_ROOM], area_per_width[SEGMENTS_ROOM];
  int32_t height[SEGMENTS_ROOM], cell[SEGMENTS_ROOM], more_cells[SEGMENTS_ROOM];
} RowSegments;

/* Adds a segment to the cell that lies `step` after its first. */
INLINE void add_segment(uint32_t *sums, uint32_t *carries, const RowSegments *segments, int i,
                        int step) {
  Floats columns = step ? LANE_PLACES + (float)(step * LANES) : LANE_PLACES;
  Floats start = segments->left[i] - columns, end = segments->right[i] - columns;
  Floats enters = saturated(start), leaves = least(end, ONE);
  Floats area = (leaves - enters) * (ONE - (enters + leaves) * ONE_HALF) - least(start, floats(0));
  Ints added =
      choose(end < 0, ints(segments->height[i]), rounded(area * segments->area_per_width[i]));
  size_t cell = (size_t)segments->cell[i] + step;
  uint32_t carried = segments->height[i] & -(step == segments->more_cells[i]);
  store(sums + cell * LANES, load(sums + cell * LANES) + (Pixels)added);
  carries[cell] = (carries[cell] + carried) | TOUCHED;
}

RARE static void accumulate(uint32_t *sums, uint32_t *carries, const RowSegments *segments,
                            int count) {
  int long_ones[SEGMENTS_ROOM], long_count = 0;
  for (int i = 0; i < count; i++) {
    long_ones[long_count] = i;
    long_count += segments->more_cells[i] > 0;
    add_segment(sums, carries, segments, i, 0);
  }
  for (int k = 0; k < long_count; k++)
    for (int i = long_ones[k], step = segments->more_cells[i]; step > 0; step--)
      add_segment(sums, carries, segments, i, step);
}

/* The segments in LANES rows from `row` on, of the part of the edge between `top` and `bottom`.
 * All three count from the top of the box. */
INLINE void cut_segments(Accumulator *cells, RowSegments *segments, int at, Edge edge, float weight,
                         int row, int top, int bottom) {
  const float least_width = 1.0F / 256;
  Floats rows = LANE_PLACES + (float)row, row_tops = rows * EDGE_STEPS;
  Floats upper = most(row_tops, floats((float)top));
  Floats lower = least(row_tops + EDGE_STEPS, floats((float)bottom));
  Floats from = edge.x + (upper - (float)edge.top) * edge.slope,
         to = edge.x + (lower - (float)edge.top) * edge.slope;
  Floats left = least(from, to), right = most(most(from, to), left + least_width);
  Floats height = (lower - upper) * weight;
  Ints first = truncated_small(left) & -LANES;
  store(segments->left + at, (Pixels)(left - to_floats(first)));
  store(segments->right + at, (Pixels)(right - to_floats(first)));
  store(segments->cell + at,
        (Pixels)rounded(rows * (float)cells->cells_per_row) + (Pixels)first / LANES);
  store(segments->more_cells + at, ((Pixels)truncated_small(right) - (Pixels)first) / LANES);
  store(segments->area_per_width + at, (Pixels)(height / (right - left)));
  store(segments->height + at, (Pixels)rounded(height));
  /* A lane past the bottom becomes NaN, which changes nothing. */
  Ints past = lower <= upper;
  store(cells->left + row,
        (Pixels)least((Floats)((Ints)left | past), (Floats)load(cells->left + row)));
  store(cells->right + row,
        (Pixels)most((Floats)((Ints)right | past), (Floats)load(cells->right + row)));
}

RARE static void accumulate_edges(Accumulator *cells, const Command *command, int box_top,
                                  int box_bottom) {
  for (int row = 0; row < BAND_HEIGHT + LANES; row += LANES) {
    store(cells->left + row, (Pixels)floats(2 * SURFACE_MAX_SIDE));
    store(cells->right + row, (Pixels)ONE_HALF); /* zeros would become a slow `rep stos` */
  }
  RowSegments segments;
  int count = 0, start = box_top * EDGE_STEPS;
  for (int i = 0; i < command->polygon.run_count; i++) {
    EdgeRun run = command->polygon.runs[i];
    int top = max_int(run.top, start), run_bottom = min_int(run.bottom, box_bottom * EDGE_STEPS);
    float weight = (float)run.weight * FULL_PIXEL / EDGE_STEPS;
    for (const Edge *edge = command->polygon.edges + run.first; top < run_bottom;
         edge += run.step) {
      while (edge->bottom <= top) edge += run.step;
      int bottom = min_int(edge->bottom, run_bottom);
      Edge moved = {edge->x, edge->slope, edge->top - start};
      int end = (int)((unsigned)(bottom - start + EDGE_STEPS - 1) / EDGE_STEPS);
      for (int row = (int)((unsigned)(top - start) / EDGE_STEPS); row < end; row += LANES) {
        cut_segments(cells, &segments, count, moved, weight, row, top - start, bottom - start);
        count += min_int(end - row, LANES);
        if (count < SEGMENTS_AT_ONCE) continue;
        accumulate(cells->sums, cells->carries, &segments, count);
        count = 0;
      }
      top = bottom;
    }
  }
  accumulate(cells->sums, cells->carries, &segments, count);
}

CONSTANT Ints FULL_COVERAGE = {EVERY_LANE(255)};

INLINE Ints coverage_of_area(Pixels area) {
  return least_ints((Ints)((Pixels)absolute((Ints)area) >> 8), FULL_COVERAGE);
}

/* How many cells come before the next that an edge has crossed. */
INLINE int count_untouched(const uint32_t *carries) {
  for (int count = 0;; count += LANES) {
    unsigned touched = lane_bits((Ints)load(carries + count) != 0);
    if (touched) return count + __builtin_ctz(touched);
  }
}

/* Takes a cell's coverage, and leaves it clear. The carries of a whole row add up to 0. */
INLINE Ints take_cell(uint32_t *sums, uint32_t *carries, size_t at, uint32_t *carry) {
  Ints coverage = coverage_of_area(load(sums + at * LANES) + *carry);
  *carry += carries[at] & ~TOUCHED;
  store(sums + at * LANES, pixels_of(0));
  carries[at] = 0;
  return coverage;
}

/* Looks for even runs between the edges. `x` is where the cell `at` lies. */
INLINE void paint_long_row(const Painter *painter, bool plain, uint32_t *sums, uint32_t *carries,
                           int at, int last, int x, int y) {
  for (uint32_t carry = 0; at <= last; at++, x += LANES) {
    if (!carries[at]) {
      int even = count_untouched(carries + at);
      Ints coverage = coverage_of_area(pixels_of(carry));
      if (coverage[0]) paint_run(painter, plain, x, x + even * LANES, y, coverage);
      at += even;
      x += even * LANES;
    }
    Ints coverage = take_cell(sums, carries, at, &carry);
    if (x < painter->box.right && (plain || !is_zero(coverage)))
      paint(painter, plain, x, y, coverage);
  }
}

enum { LONGEST_LISTED = 16 }; /* cells in a row */

INLINE void draw_polygon(const Command *command, Surface *surface, int band, Cells *scratch,
                         bool plain) {
  Painter painter = painter_for(command, surface, band);
  Box box = painter.box;
  int origin = box.left / EDGE_ALIGNMENT * EDGE_ALIGNMENT;
  int cells_per_row = ((box.right - origin) / LANES + 1) | 1;
  uint32_t *sums = aligned_sums(scratch);
  uint32_t *carries = scratch->carries;
  Accumulator cells;
  cells.sums = sums;
  cells.carries = carries;
  cells.cells_per_row = cells_per_row;
  accumulate_edges(&cells, command, box.top, box.bottom);

  int32_t firsts[BAND_HEIGHT], lasts[BAND_HEIGHT];
  for (int row = 0; row < box_height(box); row += LANES) {
    store(firsts + row, (Pixels)truncated_small((Floats)load(cells.left + row)) / LANES);
    store(lasts + row, (Pixels)truncated_small((Floats)load(cells.right + row)) / LANES);
  }
  uint32_t listed[BAND_HEIGHT * LONGEST_LISTED]; /* a row in the high half, a cell in the low */
  /* Between just two runs, most of a row is even. */
  int count = 0, longest = LONGEST_LISTED / (LANES > 4 || command->polygon.run_count == 2 ? 2 : 1);
  for (int row = 0; row < box_height(box); row++) {
    int first = firsts[row], length = max_int(lasts[row] + 1 - first, 0);
    if (length > longest) {
      paint_long_row(&painter, plain, sums, carries, row * cells_per_row + first,
                     row * cells_per_row + lasts[row], origin + first * LANES, box.top + row);
      continue;
    }
#pragma GCC unroll 4
    for (int i = 0; i < LONGEST_LISTED; i += LANES)
      store(listed + count + i, (Pixels)(lane_numbers() + i + (row << 16 | first)));
    count += length;
  }
  uint32_t carry = 0;
  for (int i = 0; i < count; i++) {
    int row = (int)(listed[i] >> 16), cell = (int)(listed[i] & 0xffff), x = origin + cell * LANES;
    Ints coverage = take_cell(sums, carries, (size_t)row * cells_per_row + cell, &carry);
    if (x < box.right && (plain || !is_zero(coverage)))
      paint(&painter, plain, x, box.top + row, coverage);
  }
}
