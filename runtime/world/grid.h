/* The broad phase: finds which of many upright boxes overlap, and knows nothing of entities.
 *
 * The plane is cut into strips. A box is entered in each strip that it crosses: at home in the
 * first, as a guest in the others. A counting sort orders each strip by the column of the left
 * edge, so all that a box can overlap on its right follows it in one run, which is tested a vector
 * at a time. A large box just has more strips and longer runs. Two guests never count as a pair, so
 * each pair is found once. What lies beyond the grid goes to its border.
 *
 * Even cells fail where the boxes bunch: in crowds far apart, or along lines. Then the strips are
 * cut where the boxes are, and each is one cell, sorted exactly by left edge. */
#pragma once
#include <stdint.h>

#include "base/geometry.h"
#include "world/snug.h"

/* Left, top, right and bottom. */
typedef float Extent __attribute__((vector_size(16)));
typedef int32_t ExtentCells __attribute__((vector_size(16)));

#define GRID_GUEST INT32_MIN
enum { GRID_PADDING = 32, SEARCH_BATCH = 1024, SEARCH_HITS = 512, GRID_LEAF = 32 };
enum { GRID_MOST_GUESTS = 2 }; /* for each box, on average */

typedef struct {
  int a, b;
} Pair;

typedef struct {
  /* The caller fills these in, and leaves room for GRID_PADDING more. A pair holds positions here.
   */
  ARRAY(Extent) boxes;

  Extent origin, scale, last; /* from pixels to columns and strips */
  int columns, strips;
  float widest;
  bool is_sorted;
  ARRAY(float) cuts; /* if so, the top of each strip */

  /* A binary tree over runs of GRID_LEAF entries, from node 1: the farthest right that any reaches.
   * With it, one wide box does not lengthen every search. Without wide boxes, `leaves` is 0. */
  ARRAY(float) reaches;
  int leaves;

  ARRAY(int) starts;   /* of each cell's entries, strip by strip, and one past the end */
  ARRAY(int) entries;  /* positions in `boxes`, some with GRID_GUEST set */
  ARRAY(float) planes; /* what `sides` point into; until then, room for grid_build to work in */
  float *sides[4];     /* the entries' boxes */
} Grid;

/* What grid_build notes for each box. These come first in `planes`, and 16 more bytes a box follow.
 */
typedef int __attribute__((may_alias)) Home;
static inline Home *grid_homes(const Grid *grid) { return (Home *)grid->planes.items; }
static inline void *grid_scratch(const Grid *grid) {
  return grid->planes.items + (grid->boxes.count + 3) / 4 * 4;
}

/* Takes some pairs. False ends the search. */
typedef bool VisitPairs(void *visitor, const Pair *pairs, int count);

/* A search under way. Pairs come in the same order at every vector width. */
typedef struct {
  VisitPairs *visit;
  void *visitor;
  int longest_run; /* within one grid, a box looks at no more than this many others */
  int64_t budget;  /* tests left; below 0, the search gives up */
  bool has_ended;
  int count;
  Pair pairs[SEARCH_BATCH + 32];
} Search;

typedef struct {
  /* Every pair of overlapping boxes in the grid. */
  void (*within)(const Grid *grid, Search *search);
  /* For boxes that just enclose circles: counts the pairs of circles that clearly overlap, and
   * visits only those too close to call in floats. */
  int64_t (*count_circles)(const Grid *grid, Search *search);
  /* Every pair of one of `boxes` and a box of the grid that it overlaps. */
  void (*against)(const Grid *grid, const Extent *boxes, int count, Search *search);
} GridScanner;

extern const GridScanner scanner_baseline, scanner_avx2, scanner_avx512;

const GridScanner *scanner_named(const char *width);

/* Sorts `boxes`, of which there is at least one. False when out of memory. */
bool grid_build(Grid *grid);
void grid_free(Grid *grid);

/* For grid_build: makes room for this many entries. */
bool grid_fit_entries(Grid *grid, int total);

/* For grid_build: fills in `starts` and `entries` in the sorted way, with strips at least so tall.
 */
bool grid_sort(Grid *grid, float height);

static inline Extent extent_least(Extent a, Extent b) {
#ifdef __SSE2__
  return __builtin_ia32_minps(a, b);
#else
  return (Extent)(((ExtentCells)a & (a < b)) | ((ExtentCells)b & ~(a < b)));
#endif
}

static inline Extent extent_most(Extent a, Extent b) {
#ifdef __SSE2__
  return __builtin_ia32_maxps(a, b);
#else
  return -extent_least(-a, -b);
#endif
}

static inline ExtentCells cells_of(Extent places, Extent origin, Extent scale, Extent last) {
  Extent cells = extent_most((places - origin) * scale, (Extent){0});
  return __builtin_convertvector(extent_least(cells, last), ExtentCells);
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
static inline ExtentCells grid_cells(const Grid *grid, Extent box) {
  return cells_of(box, grid->origin, grid->scale, grid->last);
}
