/* Polygons with too many crossings to sweep, by multisampling: the winding number is counted at 16
 * points of each pixel, no two in the same row or column (an n-rooks pattern). */
#pragma once
#include "raster/kernels/painter.h"

enum { SAMPLES = 16, SAMPLE_STEPS = EDGE_STEPS / SAMPLES };

/* The first line of samples at or below `y`. */
INLINE int sample_line(int y) { return (y + SAMPLE_STEPS / 2 - 1) / SAMPLE_STEPS; }

/* On each line of samples that the run crosses, adds its weight to the first sample on its right.
 */
INLINE void count_crossings(uint32_t *counts, int columns, Box box, const Edge *edge, EdgeRun run) {
  int line = sample_line(max_int(run.top, box.top * EDGE_STEPS));
  int end = sample_line(min_int(run.bottom, box.bottom * EDGE_STEPS));
  for (; line < end; edge += run.step) {
    for (int stop = min_int(sample_line(edge->bottom), end); line < stop;) {
      Ints lines = lane_numbers() + line;
      Floats x =
          edge->x + to_floats(lines * SAMPLE_STEPS + (SAMPLE_STEPS / 2 - edge->top)) * edge->slope;
      Floats offset = (to_floats(lines * 5 & (SAMPLES - 1)) + 0.5F) / SAMPLES;
      Ints column = truncated_small(clamped(x + offset, 0, (float)(columns - 1)));
      Indexes indexes;
      spill(&indexes,
            ((lines / SAMPLES - box.top) * columns + column) * SAMPLES + (lines & (SAMPLES - 1)));
      int count = min_int(stop - line, LANES);
      for (int i = 0; i < count; i++) counts[indexes.at[i]] += (uint32_t)run.weight;
      line += count;
    }
  }
}

/* Sums the counts along a row, and clears them. */
INLINE void paint_counted_row(const Painter *painter, uint32_t *counts, int origin, int columns,
                              int y) {
  uint32_t mask = painter->command->polygon.rule == FILL_EVENODD ? 1 : UINT32_MAX;
  Pixels windings[SAMPLES / LANES] = {0};
  for (int x = origin; x < origin + columns; x += LANES) {
    int32_t inside[LANES] = {0};
    for (int lane = 0; lane < LANES; lane++) {
      for (int i = 0; i < SAMPLES / LANES; i++, counts += LANES) {
        windings[i] += load(counts);
        store(counts, pixels_of(0));
        inside[lane] += __builtin_popcount(lane_bits((windings[i] & mask) != 0));
      }
    }
    Ints coverage = ((Ints)load(inside) * 255 + SAMPLES / 2) / SAMPLES;
    if (x < painter->box.right && !is_zero(coverage)) paint(painter, false, x, y, coverage);
  }
}

RARE static void draw_sampled_polygon(const Command *command, Surface *surface, int band,
                                      Cells *scratch) {
  Painter painter = painter_for(command, surface, band);
  Box box = painter.box;
  int origin = box.left / EDGE_ALIGNMENT * EDGE_ALIGNMENT;
  int columns = ((box.right - origin) / LANES + 1) * LANES, row_size = columns * SAMPLES;
  for (; box.top < painter.box.bottom; box.top = box.bottom) {
    box.bottom = min_int(box.top + COUNT_OF(scratch->sums) / row_size, painter.box.bottom);
    for (int i = 0; i < command->polygon.run_count; i++) {
      EdgeRun run = command->polygon.runs[i];
      count_crossings(scratch->sums, columns, box, command->polygon.edges + run.first, run);
    }
    for (int y = box.top; y < box.bottom; y++)
      paint_counted_row(&painter, scratch->sums + (ptrdiff_t)(y - box.top) * row_size, origin,
                        columns, y);
  }
}
