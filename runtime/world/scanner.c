/* The inner loops of the broad phase. Compiled once for each vector width, with SCANNER set to the
 * name of the result. */
#include "raster/kernels/simd.h"
#include "world/grid.h"

enum { PAIR_COST = 32 }; /* in tests, against a search's budget */

/* The entries from `first` on that a box overlaps, a bit for each. Noting these with no branch and
 * reading them later is much faster than acting on each at once. */
typedef struct {
  int owner, first;
  unsigned bits;
} Hit;

typedef struct {
  const float *left, *top, *right, *bottom;
} Sides;

static void hand_over(Search *search) {
  search->budget -= (int64_t)search->count * PAIR_COST;
  if (search->budget < 0) search->has_ended = true;
  if (!search->has_ended && !search->visit(search->visitor, search->pairs, search->count))
    search->has_ended = true;
  search->count = 0;
}

__attribute__((noinline)) static void read_hits(const Grid *grid, const Hit *hit, const Hit *end,
                                                Search *search) {
  const int *entries = grid->entries.items;
  int count = 0;
  for (; hit < end; hit++) {
    unsigned bits = hit->bits;
    int owner = hit->owner;
    const int *run = entries + hit->first;
    do {
      int other = run[__builtin_ctz(bits)];
      search->pairs[count] = (Pair){owner & ~GRID_GUEST, other & ~GRID_GUEST};
      count += (owner & other) >= 0;
      bits &= bits - 1;
    } while (bits);
    if (count < SEARCH_BATCH) continue;
    search->count = count;
    hand_over(search);
    count = 0;
  }
  search->count = count;
  hand_over(search);
}

INLINE Floats load_floats(const float *from) { return (Floats)load(from); }

/* A difference of floats has its sign bit set just when it is negative: no side is ever -0. */
INLINE unsigned overlapping(Sides all, int at, Sides one) {
  Ints apart = (Ints)(*one.right - load_floats(all.left + at)) |
               (Ints)(*one.bottom - load_floats(all.top + at)) |
               (Ints)(load_floats(all.right + at) - *one.left) |
               (Ints)(load_floats(all.bottom + at) - *one.top);
  return ~lane_bits(apart);
}

INLINE Hit *scan(const Grid *grid, Sides all, Sides one, int owner, int first, int end, Hit *hits,
                 Hit *next, Search *search) {
  do {
    unsigned bits = overlapping(all, first, one) & ((1U << min_int(end - first, LANES)) - 1);
    *next = (Hit){owner, first, bits};
    next += bits != 0;
    if (__builtin_expect(next == hits + SEARCH_HITS, 0)) {
      read_hits(grid, hits, next, search);
      next = hits;
    }
    first += LANES;
  } while (__builtin_expect(first < end, 0));
  return next;
}

INLINE Sides sides_of(const Grid *grid) {
  return (Sides){grid->sides[0], grid->sides[1], grid->sides[2], grid->sides[3]};
}

static void within(const Grid *grid, Search *search) {
  Hit hits[SEARCH_HITS], *next = hits;
  Sides all = sides_of(grid);
  const int *entries = grid->entries.items, longest = search->longest_run;
  float origin = grid->origin[0], scale = grid->scale[0], last = grid->last[0];
  for (int strip = 0; strip < grid->strips; strip++) {
    const int *starts = grid->starts.items + strip * grid->columns;
    int strip_end = starts[grid->columns];
    for (int block = starts[0]; block < strip_end && !search->has_ended; block += LANES) {
      Indexes columns;
      spill(&columns,
            truncated(clamped((load_floats(all.right + block) - origin) * scale, 0, last)));
      int block_end = min_int(block + LANES, strip_end);
      int64_t tests = 0;
      for (int i = block; i < block_end; i++) {
        int run = min_int(starts[columns.at[i - block] + 1] - (i + 1), longest);
        Sides one = {all.left + i, all.top + i, all.right + i, all.bottom + i};
        next = scan(grid, all, one, entries[i], i + 1, i + 1 + run, hits, next, search);
        tests += run;
      }
      if ((search->budget -= tests) < 0) search->has_ended = true;
    }
  }
  read_hits(grid, hits, next, search);
}

static void against(const Grid *grid, const Extent *boxes, int count, Search *search) {
  Hit hits[SEARCH_HITS], *next = hits;
  Sides all = sides_of(grid);
  for (int i = 0; i < count && !search->has_ended; i++) {
    const float *box = (const float *)&boxes[i];
    Sides one = {box, box + 1, box + 2, box + 3};
    ExtentCells cells = grid_cells(grid, boxes[i] - (Extent){grid->widest});
    for (int strip = cells[1], owner = i; strip <= cells[3]; strip++, owner |= GRID_GUEST) {
      const int *starts = grid->starts.items + strip * grid->columns;
      int first = starts[cells[0]], end = starts[cells[2] + 1];
      next = scan(grid, all, one, owner, first, end, hits, next, search);
      search->budget -= end - first;
    }
    if (search->budget < 0) search->has_ended = true;
  }
  read_hits(grid, hits, next, search);
}

const GridScanner SCANNER = {within, against};
