/* The broad phase: finds which of many upright boxes overlap, and knows nothing of entities.
 *
 * The plane is cut into strips. A box is entered in each strip that it crosses: at home in the
 * first, as a guest in the others. A counting sort orders each strip by the column of the left
 * edge, so all that a box can overlap on its right follows it in one run, which is tested a vector
 * at a time. A large box just has more strips and longer runs. Two guests never count as a pair, so
 * each pair is found once. What lies beyond the grid goes to its border. */
#pragma once
#include <stdint.h>

#include "base/array.h"
#include "base/geometry.h"

/* Left, top, right and bottom. */
typedef float Extent __attribute__((vector_size(16)));
typedef int32_t ExtentCells __attribute__((vector_size(16)));

#define GRID_GUEST INT32_MIN
enum { GRID_PADDING = 32, SEARCH_BATCH = 1024, SEARCH_HITS = 512 };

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
  ARRAY(int) starts;   /* of each cell's entries, strip by strip, and one past the end */
  ARRAY(int) homes;    /* twice the cell of each box, plus 1 if it has guests */
  ARRAY(Pair) guests;  /* a box and a cell */
  ARRAY(int) entries;  /* positions in `boxes`, some with GRID_GUEST set */
  ARRAY(float) planes; /* what `sides` point into */
  float *sides[4];     /* the entries' boxes */
} Grid;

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

/* The column or strip of each side. */
static inline ExtentCells grid_cells(const Grid *grid, Extent box) {
  return cells_of(box, grid->origin, grid->scale, grid->last);
}
