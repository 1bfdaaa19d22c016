/* Finds the pairs of overlapping boxes in a grid. There is a scanner for each vector width. */
#pragma once
#include "base/strings.h"
#include "world/grid.h"

enum { SEARCH_BATCH = 1024 };

typedef struct {
  int a, b; /* from a scanner, positions in the lists of boxes */
} Pair;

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
  void (*against)(const Grid *grid, const Aabb *boxes, int count, Search *search);
} GridScanner;

extern const GridScanner scanner_baseline, scanner_avx2, scanner_avx512;

static inline const GridScanner *scanner_named(const char *width) {
#ifdef X86_INTRINSICS
  if (string_equals(width, "avx512")) return &scanner_avx512;
  if (string_equals(width, "avx2")) return &scanner_avx2;
#endif
  return &scanner_baseline;
}
