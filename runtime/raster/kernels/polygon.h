/* Polygons, by exact signed area.
 *
 * Each edge adds, to every pixel of a row, the area of that pixel that lies to its right. For the
 * vectors that it crosses that goes into `sums`; for all later ones it is one number, in
 * `carries`. The sums are integers, so neither their order nor the vector width matters. */
#pragma once
#include "raster/kernels/painter.h"

enum { FULL_PIXEL = EDGE_STEPS * 256 };

typedef struct {
  uint32_t *sums, *carries;
  int vectors_per_row;
  int first[BAND_HEIGHT], last[BAND_HEIGHT]; /* the vectors touched in each row */
} Accumulator;

/* A piece of an edge inside one row, between x = left and x = right. */
INLINE void accumulate_piece(Accumulator *cells, int row, float left, float right, int32_t height) {
  const float least_width = 1.0F / 256;
  right = right > left + least_width ? right : left + least_width;
  float area_per_width = (float)height / (right - left);
  int first = (int)((unsigned)(int)left / LANES), last = (int)((unsigned)(int)right / LANES);
  ptrdiff_t row_start = (ptrdiff_t)row * cells->vectors_per_row;
  int vector = first;
  do {
    Floats columns = counting_from(vector * LANES);
    Floats start = left - columns, end = right - columns;
    Floats enters = clamped(start, 0, 1), leaves = least(end, floats(1));
    Floats area = (leaves - enters) * (1 - (enters + leaves) * 0.5F) - least(start, floats(0));
    Ints added = choose(end < 0, ints(height), truncated(area * area_per_width));
    uint32_t *sums = cells->sums + (row_start + vector) * LANES;
    store(sums, load(sums) + (Pixels)added);
  } while (++vector <= last);
  cells->carries[row_start + last] += (uint32_t)height;
  cells->first[row] = min_int(cells->first[row], first);
  cells->last[row] = max_int(cells->last[row], last);
}

INLINE void accumulate_edge(Accumulator *cells, Edge edge, Box box) {
  int y = max_int(edge.top, box.top * EDGE_STEPS);
  int bottom = min_int(edge.bottom, box.bottom * EDGE_STEPS);
  if (y >= bottom) return;
  int32_t scale = edge.winding * (FULL_PIXEL / EDGE_STEPS);
  float x = edge.x + (float)(y - edge.top) * edge.slope;
  for (int row = y / EDGE_STEPS - box.top; y < bottom; row++) {
    int next_y = min_int((y | (EDGE_STEPS - 1)) + 1, bottom);
    float next_x = edge.x + (float)(next_y - edge.top) * edge.slope;
    accumulate_piece(cells, row, x < next_x ? x : next_x, x > next_x ? x : next_x,
                     (next_y - y) * scale);
    x = next_x;
    y = next_y;
  }
}

INLINE Ints coverage_of_area(Pixels area, bool is_evenodd) {
  if (is_evenodd) area = ((area + FULL_PIXEL) & (2 * FULL_PIXEL - 1)) - FULL_PIXEL;
  return least_ints((Ints)((Pixels)absolute((Ints)area) >> 8), ints(255));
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
  for (int row = 0; row < BAND_HEIGHT; row++) {
    cells.first[row] = INT32_MAX;
    cells.last[row] = -1;
  }
  const Edge *edges = command->polygon.edges;
  for (int i = 0, count = command->polygon.count; i < count; i++)
    accumulate_edge(&cells, edges[i], box);

  bool is_evenodd = command->polygon.rule == FILL_EVENODD;
  for (int row = 0; row < box_height(box); row++) {
    uint32_t carry = 0;
    for (int vector = cells.first[row], last = cells.last[row]; vector <= last; vector++) {
      ptrdiff_t at = (ptrdiff_t)row * cells.vectors_per_row + vector;
      Ints coverage = coverage_of_area(load(cells.sums + at * LANES) + carry, is_evenodd);
      carry += cells.carries[at];
      store(cells.sums + at * LANES, pixels_of(0));
      cells.carries[at] = 0;
      int x = origin + vector * LANES;
      if (x >= box.right || ((!plain || last - vector > 1) && is_zero(coverage))) continue;
      paint(&painter, plain, x, box.top + row, coverage);
    }
  }
}
