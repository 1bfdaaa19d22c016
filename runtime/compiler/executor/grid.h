/* The index of the item that is being computed, and its place in a grid. */
#pragma once
#include "compiler/executor/control.h"

LANEWISE(index_long, Longs,
         wide_lane_numbers() + (strip->first + walk.row * CHUNK_LANES + i * WIDE_LANES))

/* The index // and % a scalar from CHUNK_LANES to 2^30, such as a grid's width. So a chunk reaches
 * into one more row at most, and most chunks do not. */
#define GRID_PLACE(name, result) \
  OPERATION(name##_long) { \
    int width = (int)ARGUMENT->integer, row = strip->first / width, column = strip->first % width; \
    WALK(false) { \
      Longs rows = longs(row), columns = wide_lane_numbers() + column; \
      if (column + CHUNK_LANES <= width) { \
        EACH_VECTOR(8) CHUNK(Longs, 0)[i] = result(rows, columns + i * WIDE_LANES, 0); \
      } else { \
        EACH_VECTOR(8) { \
          Longs across = columns + i * WIDE_LANES; \
          CHUNK(Longs, 0)[i] = result(rows, across, across >= width); \
        } \
      } \
      column += CHUNK_LANES; \
      row += column >= width; \
      column -= column >= width ? width : 0; \
    } \
    return at + 1; \
  }
#define ROW(rows, columns, wraps) ((rows) - (wraps))
#define COLUMN(rows, columns, wraps) ((void)(rows), (columns) - (width & (wraps)))

GRID_PLACE(row, ROW)
GRID_PLACE(column, COLUMN)

/* Sets the strip's lanes before the one at `end`. */
INLINE void lanes_before(Mask *mask, int64_t end) {
  static const uint32_t FULL_THEN_EMPTY[2 * STRIP_CHUNKS] = {FOUR_TIMES(~0U), FOUR_TIMES(~0U)};
  unsigned count = (unsigned)MAX(MIN(end, STRIP_LANES), 0), whole = count / CHUNK_LANES;
  *mask = *(const Mask *)(FULL_THEN_EMPTY + STRIP_CHUNKS - whole) |
          (((1U << count % CHUNK_LANES) - 1) & (Mask)(CHUNK_NUMBERS == whole));
}

/* Adds the strip's lanes from `first` up to, but short of, `end`. */
INLINE void add_lanes(Mask *mask, int64_t first, int64_t end) {
  Mask before_first = {0}, before_end = ~before_first;
  if (first > 0) lanes_before(&before_first, first);
  if (end < STRIP_LANES) lanes_before(&before_end, end);
  *mask |= before_end & ~before_first;
}

/* These compare a place with two scalars, and so need no register of places. A third scalar is
 * added to the index first. */
OPERATION(index_between) {
  int64_t start = strip->first + SCALAR(int64_t, 3);
  int64_t first = SCALAR(int64_t, 1) - start, end = SCALAR(int64_t, 2) - start;
  Mask mask = {0};
  add_lanes(&mask, first, end);
  MASK(0) = mask;
  return at + 1;
}

/* Each lane of a mask must be between them. */
OPERATION(require_between) {
  int64_t start = strip->first + SCALAR(int64_t, 3);
  int64_t first = SCALAR(int64_t, 1) - start, end = SCALAR(int64_t, 2) - start;
  if (first <= 0 && end >= strip->count) return at + 1;
  Mask mask = {0};
  add_lanes(&mask, first, end);
  return require_lanes(strip, at, &mask);
}

OPERATION(column_between) {
  int64_t width = ARGUMENT->integer;
  int64_t first = MAX(SCALAR(int64_t, 1), 0), end = MIN(SCALAR(int64_t, 2), width);
  Mask mask = {0};
  for (int64_t row = -(strip->first % (int)width); row < STRIP_LANES; row += width)
    add_lanes(&mask, row + first, row + end);
  MASK(0) = mask;
  return at + 1;
}
