/* Straight lines. Across the line, coverage is the exact area between its two sides. At the ends,
 * that fades over one pixel, which is exact too if the line is level or upright. */
#pragma once
#include "raster/kernels/painter.h"

/* Seen along a side of the line, a pixel's area is spread as a trapezoid. */
typedef struct {
  float flat, reach; /* how far from the centre its top and its base go */
  float height, bend;
} Trapezoid;

INLINE Trapezoid pixel_profile(float across_x, float across_y) {
  float large = MAX(fabsf(across_x), fabsf(across_y));
  float small = MAX(MIN(fabsf(across_x), fabsf(across_y)), 1e-4F);
  return (Trapezoid){(large - small) / 2, (large + small) / 2, 1 / large, 0.5F / (large * small)};
}

/* The area between the pixel's centre and a side at `distance`, which is not negative. */
INLINE Floats area_within(const Trapezoid *pixel, Floats distance) {
  distance = least(distance, floats(pixel->reach));
  Floats past_top = most(distance - pixel->flat, floats(0));
  return distance * pixel->height - past_top * past_top * pixel->bend;
}

/* A vector of pixels: the list of them lets one long loop do the work. */
typedef struct {
  int32_t x, y, end;
} LineCell;

INLINE void paint_line_cells(const Painter *painter, bool plain, const LineCell *cells, int count) {
  LineCommand line = painter->command->line;
  Trapezoid pixel = pixel_profile(line.along_y, line.along_x);
  Ints coverages[BAND_HEIGHT];
  for (int i = 0; i < count; i++) {
    Floats x = counting_from(cells[i].x) - line.x;
    float y = (float)cells[i].y - line.y;
    Floats across = magnitude(x * line.along_y - y * line.along_x), near = line.radius - across;
    Floats near_area = area_within(&pixel, magnitude(near));
    Floats area = area_within(&pixel, line.radius + across) +
                  (Floats)((Ints)near_area ^ ((Ints)near & INT32_MIN));
    Floats to_end = line.half_length + 0.5F - magnitude(x * line.along_x + y * line.along_y);
    Floats share = least(most(to_end, floats(0)), floats(MIN(2 * line.half_length, 1)));
    coverages[i] = to_coverage(saturated(area * share)) & first_lanes(cells[i].end - cells[i].x);
  }
  for (int i = 0; i < count; i++) paint(painter, plain, cells[i].x, cells[i].y, coverages[i]);
}

INLINE void draw_line(const Command *command, Surface *surface, int band, bool plain) {
  Painter painter = painter_for(command, surface, band);
  Box box = painter.box;
  LineCommand line = command->line;
  /* The columns that each row may touch. `slope` is in x for each y: huge for a level line. */
  float inverse = 1 / MAX(fabsf(line.along_y), 1e-9F);
  float slope = (line.along_y < 0 ? -line.along_x : line.along_x) * inverse;
  float half_row = (line.radius + pixel_profile(line.along_y, line.along_x).reach) * inverse;
  int32_t firsts[BAND_HEIGHT], ends[BAND_HEIGHT];
  for (int i = 0; i < box_height(box); i += LANES) {
    Floats after = line.x + 1 + (counting_from(box.top + i) - line.y) * slope;
    float left = (float)box.left, right = (float)box.right;
    store(firsts + i, (Pixels)truncated_small(clamped(after - half_row, left, right)));
    store(ends + i, (Pixels)truncated_small(clamped(after + half_row, left, right)));
  }
  LineCell cells[BAND_HEIGHT];
  int count = 0;
  for (int i = 0; i < box_height(box); i++) {
    for (int x = firsts[i]; x < ends[i]; x += LANES) {
      cells[count++] = (LineCell){x, box.top + i, ends[i]};
      if (count < BAND_HEIGHT) continue;
      paint_line_cells(&painter, plain, cells, count);
      count = 0;
    }
  }
  paint_line_cells(&painter, plain, cells, count);
}
