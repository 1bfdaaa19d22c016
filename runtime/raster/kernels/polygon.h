/* Polygons, by exact signed area. raster/sweep.c has already applied the fill rule.
 *
 * Each edge adds, to every pixel of a row, the area of that pixel that lies to its right. For the
 * vectors that it crosses that goes into `sums`; for all later ones it is one number, in
 * `carries`. The sums are integers, so neither their order nor the vector width matters. */
#pragma once
#include "raster/kernels/painter.h"

enum { FULL_PIXEL = EDGE_STEPS * 256, WIDE = 9 /* vectors */ };

/* In a wide polygon, the carry of a vector that has sums holds this bit, which areas leave free. */
enum { TOUCHED = 1 };

typedef struct {
  uint32_t *sums, *carries;
  int vectors_per_row;
  bool is_wide;                              /* enough to look for runs between the edges */
  int first[BAND_HEIGHT], last[BAND_HEIGHT]; /* the cells touched in each row */
} Accumulator;

/* Segments of edges, each inside one row. Cutting them a vector at a time, and adding them up in
 * one long loop, spares a short and unpredictable loop for each edge. */
enum { SEGMENTS_AT_ONCE = 128, SEGMENTS_ROOM = SEGMENTS_AT_ONCE + LANES };
typedef struct {
  /* x counts from the first vector that the segment touches, which is at `cell` in the accumulator.
   */
  float left[SEGMENTS_ROOM], right[SEGMENTS_ROOM], area_per_width[SEGMENTS_ROOM];
  int32_t height[SEGMENTS_ROOM], cell[SEGMENTS_ROOM], last_cell[SEGMENTS_ROOM], row[SEGMENTS_ROOM];
} RowSegments;

INLINE void accumulate_segments(Accumulator *cells, const RowSegments *segments, int count,
                                bool is_wide) {
  uint32_t *all_sums = cells->sums, *carries = cells->carries;
  for (int i = 0; i < count; i++) {
    int first = segments->cell[i], last = segments->last_cell[i], row = segments->row[i];
    Floats columns = counting_from(0);
    for (ptrdiff_t cell = first;; cell++, columns += LANES) {
      Floats start = segments->left[i] - columns, end = segments->right[i] - columns;
      Floats enters = clamped(start, 0, 1), leaves = least(end, floats(1));
      Floats area = (leaves - enters) * (1 - (enters + leaves) * 0.5F) - least(start, floats(0));
      Ints added =
          choose(end < 0, ints(segments->height[i]), truncated(area * segments->area_per_width[i]));
      uint32_t *sums = all_sums + cell * LANES;
      store(sums, load(sums) + (Pixels)added);
      if (is_wide) carries[cell] |= TOUCHED;
      if (cell == last) break;
    }
    carries[last] += (uint32_t)segments->height[i];
    cells->first[row] = min_int(cells->first[row], first);
    cells->last[row] = max_int(cells->last[row], last);
  }
}

static void accumulate(Accumulator *cells, const RowSegments *segments, int count) {
  if (cells->is_wide) accumulate_segments(cells, segments, count, true);
  else accumulate_segments(cells, segments, count, false);
}

/* The segments in LANES rows from `row` on, of the part of the edge between `top` and `bottom`. */
INLINE void cut_segments(RowSegments *segments, int at, Edge edge, int weight, int row, int top,
                         int bottom, int first_row, int vectors_per_row) {
  const float least_width = 1.0F / 256;
  Ints rows = lane_numbers() + row;
  Floats upper = most(to_floats(rows * EDGE_STEPS), floats((float)top));
  Floats lower = least(to_floats((rows + 1) * EDGE_STEPS), floats((float)bottom));
  Floats from = edge.x + (upper - (float)edge.top) * edge.slope,
         to = edge.x + (lower - (float)edge.top) * edge.slope;
  Floats left = least(from, to), right = most(most(from, to), left + least_width);
  Floats height = (lower - upper) * ((float)weight * FULL_PIXEL / EDGE_STEPS);
  Ints first = (Ints)((Pixels)truncated(left) / LANES),
       last = (Ints)((Pixels)truncated(right) / LANES);
  Floats origin = to_floats(truncated(left) & -LANES);
  Ints row_start = lane_numbers() * vectors_per_row + (row - first_row) * vectors_per_row;
  store(segments->left + at, (Pixels)(left - origin));
  store(segments->right + at, (Pixels)(right - origin));
  store(segments->cell + at, (Pixels)row_start + (Pixels)first);
  store(segments->last_cell + at, (Pixels)row_start + (Pixels)last);
  store(segments->area_per_width + at, (Pixels)(height / (right - left)));
  store(segments->height + at, (Pixels)truncated(height));
  store(segments->row + at, (Pixels)(rows - first_row));
}

INLINE void accumulate_edges(Accumulator *cells, const Command *command, Box box) {
  RowSegments segments;
  int count = 0;
  for (int i = 0; i < command->polygon.run_count; i++) {
    EdgeRun run = command->polygon.runs[i];
    int top = max_int(run.top, box.top * EDGE_STEPS),
        run_bottom = min_int(run.bottom, box.bottom * EDGE_STEPS);
    for (const Edge *edge = command->polygon.edges + run.first; top < run_bottom;
         edge += run.step) {
      while (edge->bottom <= top) edge += run.step;
      int bottom = min_int(edge->bottom, run_bottom);
      for (int row = top / EDGE_STEPS, end = (bottom - 1) / EDGE_STEPS + 1; row < end;
           row += LANES) {
        cut_segments(&segments, count, *edge, run.weight, row, top, bottom, box.top,
                     cells->vectors_per_row);
        count += min_int(end - row, LANES);
        if (count < SEGMENTS_AT_ONCE) continue;
        accumulate(cells, &segments, count);
        count = 0;
      }
      top = bottom;
    }
  }
  accumulate(cells, &segments, count);
}

INLINE Ints coverage_of_area(Pixels area) {
  return least_ints((Ints)((Pixels)absolute((Ints)area) >> 8), ints(255));
}

/* How many vectors come before the next that an edge has crossed. */
INLINE int count_untouched(const uint32_t *carries) {
  for (int count = 0;; count += LANES) {
    unsigned touched = lane_bits((Ints)load(carries + count) != 0);
    if (touched) return count + __builtin_ctz(touched);
  }
}

INLINE void draw_polygon(const Command *command, Surface *surface, int band, Cells *scratch,
                         bool plain) {
  Painter painter = painter_for(command, surface, band);
  Box box = painter.box;
  int origin = box.left / EDGE_ALIGNMENT * EDGE_ALIGNMENT;
  Accumulator cells;
  cells.sums = scratch->sums + (-(uintptr_t)scratch->sums / sizeof(uint32_t)) % EDGE_ALIGNMENT;
  cells.carries = scratch->carries;
  cells.vectors_per_row = ((box.right - origin) / LANES + 1) | 1;
  cells.is_wide = cells.vectors_per_row > WIDE;
  for (int row = 0; row < BAND_HEIGHT; row++) {
    cells.first[row] = INT32_MAX;
    cells.last[row] = -1;
  }
  accumulate_edges(&cells, command, box);

  for (int row = 0; row < box_height(box); row++) {
    uint32_t carry = 0;
    int row_origin = origin - row * cells.vectors_per_row * LANES;
    for (ptrdiff_t at = cells.first[row], last = cells.last[row]; at <= last; at++) {
      int even = cells.is_wide && !cells.carries[at] ? count_untouched(cells.carries + at) : 0;
      if (even > 0) {
        Ints coverage = coverage_of_area(pixels_of(carry));
        int x = row_origin + (int)at * LANES;
        if (coverage[0]) paint_run(&painter, plain, x, x + even * LANES, box.top + row, coverage);
        at += even;
      }
      Ints coverage = coverage_of_area(load(cells.sums + at * LANES) + carry);
      carry += cells.carries[at] & ~TOUCHED;
      store(cells.sums + at * LANES, pixels_of(0));
      cells.carries[at] = 0;
      int x = row_origin + (int)at * LANES;
      if (x >= box.right || ((!plain || last - at > 1) && is_zero(coverage))) continue;
      paint(&painter, plain, x, box.top + row, coverage);
    }
  }
}
