/* A uniform grid of upright boxes, with sweep and prune along each row. It knows no entities.
 *
 * The plane is cut into horizontal strips. A box has an entry in each strip that it crosses: its
 * home in the first, and a phantom in the others. A counting sort orders each strip by the column
 * of the left side, so all that a box can overlap on its right follows it in one run, which is
 * tested a vector at a time. Two phantoms never count as a pair, so each pair is found once. What
 * lies beyond the grid goes in its border cells.
 *
 * Even cells are slow where boxes cluster: in crowds far apart, or along lines. Then the strips are
 * cut where the boxes are, and each is one cell, sorted exactly by left side. */
#pragma once
#include <stdint.h>

#include "base/geometry.h"
#include "world/large_array.h"

/* An axis-aligned bounding box: left, top, right and bottom. */
typedef float Aabb __attribute__((vector_size(16)));
typedef int32_t AabbCells __attribute__((vector_size(16)));

#define GRID_PHANTOM INT32_MIN
enum { GRID_PADDING = 32, GRID_LEAF = 32 };

typedef struct {
  /* The caller fills these in, and leaves room for GRID_PADDING more. */
  ARRAY(Aabb) boxes;

  Aabb origin, scale, last; /* from pixels to columns and strips */
  int columns, strips;
  float widest;
  bool is_sorted;
  ARRAY(float) cuts; /* if so, the top of each strip */

  /* A segment tree over runs of GRID_LEAF entries, from node 1: the farthest right that any
   * reaches. With it, one wide box does not lengthen every search. Without wide boxes, `leaves` is
   * 0. */
  ARRAY(float) reaches;
  int leaves;

  ARRAY(int) starts;   /* of each cell's entries, strip by strip, and one past the end */
  ARRAY(int) entries;  /* positions in `boxes`, some with GRID_PHANTOM set */
  ARRAY(float) planes; /* what `sides` point into; until then, room for grid_build to work in */
  float *sides[4];     /* the entries' boxes */
} Grid;

/* Sorts `boxes`, of which there is at least one. False when out of memory. */
bool grid_build(Grid *grid);
void grid_free(Grid *grid);

static inline Aabb aabb_min(Aabb a, Aabb b) {
#ifdef X86_INTRINSICS
  return __builtin_ia32_minps(a, b);
#else
  return (Aabb)(((AabbCells)a & (a < b)) | ((AabbCells)b & ~(a < b)));
#endif
}

static inline Aabb aabb_max(Aabb a, Aabb b) {
#ifdef X86_INTRINSICS
  return __builtin_ia32_maxps(a, b);
#else
  return -aabb_min(-a, -b);
#endif
}

static inline AabbCells cells_of(Aabb places, Aabb origin, Aabb scale, Aabb last) {
  Aabb cells = aabb_max((places - origin) * scale, (Aabb){0});
  return __builtin_convertvector(aabb_min(cells, last), AabbCells);
}

/* The first of the rising `values` from `first` up to `end` that is above `limit`; or `end`. */
static inline int first_above(const float *values, int first, int end, float limit) {
  while (first < end) {
    int middle = (first + end) / 2;
    if (values[middle] <= limit) first = middle + 1;
    else end = middle;
  }
  return first;
}

/* In a sorted grid. */
static inline int grid_strip_at(const Grid *grid, float y) {
  return first_above(grid->cuts.items, 1, grid->strips, y) - 1;
}

/* The column or strip of each side, in an even grid. */
static inline AabbCells grid_cells(const Grid *grid, Aabb box) {
  return cells_of(box, grid->origin, grid->scale, grid->last);
}
