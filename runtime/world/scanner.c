/* The inner loops of the broad phase. Compiled once for each vector width, with SCANNER set to the
 * name of the result. */
#include "raster/kernels/simd.h"
#include "world/grid.h"

enum {
  PAIR_COST = 32, /* in tests, against a search's budget */
  WINDOW = 12,    /* nearly every run is shorter than this */
};

/* The entries from `first` on that a box overlaps, a bit for each. Noting these with no branch and
 * reading them later is much faster than acting on each at once. */
typedef struct {
  int owner, first;
  unsigned bits;
} Hit;

typedef struct {
  const float *left, *top, *right, *bottom;
} Sides;

typedef struct {
  Floats left, top, right, bottom;
} Boxes;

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

INLINE Boxes boxes_at(Sides all, int at) {
  return (Boxes){load_floats(all.left + at), load_floats(all.top + at), load_floats(all.right + at),
                 load_floats(all.bottom + at)};
}

INLINE Boxes repeated(float left, float top, float right, float bottom) {
  return (Boxes){floats(left), floats(top), floats(right), floats(bottom)};
}

/* In the sign bits. A difference has that bit set just when it is negative: no side is ever -0. */
INLINE Ints are_apart(Boxes a, Boxes b) {
  return (Ints)(a.right - b.left) | (Ints)(a.bottom - b.top) | (Ints)(b.right - a.left) |
         (Ints)(b.bottom - a.top);
}

INLINE unsigned first_bits(int count) { return (1U << min_int(count, 16)) - 1; }

INLINE Hit *note(Hit *next, int owner, int first, unsigned bits) {
  *next = (Hit){owner, first, bits};
  return next + (bits != 0);
}

/* Leaves room for a hit from each lane. */
INLINE Hit *make_room(const Grid *grid, Hit *hits, Hit *next, Search *search) {
  if (__builtin_expect(next < hits + SEARCH_HITS - LANES, 1)) return next;
  read_hits(grid, hits, next, search);
  return hits;
}

/* Tests one box against a run of entries. */
INLINE Hit *scan(const Grid *grid, Sides all, Boxes one, int owner, int first, int end, Hit *hits,
                 Hit *next, Search *search) {
  search->budget -= end - first;
  do {
    unsigned bits = ~lane_bits(are_apart(one, boxes_at(all, first)));
    next = note(next, owner, first, bits & first_bits(min_int(end - first, LANES)));
    next = make_room(grid, hits, next, search);
    first += LANES;
  } while (first < end);
  return next;
}

INLINE Sides sides_of(const Grid *grid) {
  return (Sides){grid->sides[0], grid->sides[1], grid->sides[2], grid->sides[3]};
}

INLINE Ints columns_of(const Grid *grid, Floats places) {
  return truncated(clamped((places - grid->origin[0]) * grid->scale[0], 0, grid->last[0]));
}

/* For each entry of a block, a bit for each of the next WINDOW entries that it overlaps. */
INLINE Ints overlaps_in_window(Sides all, int block) {
  Boxes own = boxes_at(all, block);
  Pixels apart = {0};
#pragma GCC unroll 12
  for (int ahead = 1; ahead <= WINDOW; ahead++)
    apart = apart >> 1 | ((Pixels)are_apart(own, boxes_at(all, block + ahead)) & 1U << 31);
  return (Ints)(~apart >> (32 - WINDOW));
}

static void within(const Grid *grid, Search *search) {
  Hit hits[SEARCH_HITS], *next = hits;
  Sides all = sides_of(grid);
  const int *entries = grid->entries.items;
  for (int strip = 0; strip < grid->strips; strip++) {
    const int *starts = grid->starts.items + strip * grid->columns;
    int strip_end = starts[grid->columns];
    for (int block = starts[0]; block < strip_end; block += LANES) {
      if (search->has_ended || search->budget < 0) return;
      Indexes bits;
      spill(&bits, overlaps_in_window(all, block));
      Ints reach = columns_of(grid, load_floats(all.right + block));
      unsigned long_runs =
          lane_bits(columns_of(grid, load_floats(all.left + block + WINDOW + 1)) <= reach);
      if (!long_runs && block + LANES + WINDOW <= strip_end) {
#pragma GCC unroll 16
        for (int i = 0; i < LANES; i++)
          next = note(next, entries[block + i], block + i + 1, bits.at[i]);
        next = make_room(grid, hits, next, search);
        continue;
      }
      for (int i = block, last = min_int(block + LANES, strip_end); i < last; i++) {
        next = note(next, entries[i], i + 1, bits.at[i - block] & first_bits(strip_end - i - 1));
        if (!(long_runs >> (i - block) & 1)) continue;
        int run = min_int(starts[reach[i - block] + 1] - (i + 1), search->longest_run);
        if (run <= WINDOW) continue;
        Boxes one = repeated(all.left[i], all.top[i], all.right[i], all.bottom[i]);
        next = scan(grid, all, one, entries[i], i + 1 + WINDOW, i + 1 + run, hits, next, search);
      }
      next = make_room(grid, hits, next, search);
    }
  }
  read_hits(grid, hits, next, search);
}

static void against(const Grid *grid, const Extent *boxes, int count, Search *search) {
  Hit hits[SEARCH_HITS], *next = hits;
  Sides all = sides_of(grid);
  for (int i = 0; i < count && !search->has_ended; i++) {
    Boxes one = repeated(boxes[i][0], boxes[i][1], boxes[i][2], boxes[i][3]);
    ExtentCells cells = grid_cells(grid, boxes[i] - (Extent){grid->widest});
    for (int strip = cells[1], owner = i; strip <= cells[3]; strip++, owner |= GRID_GUEST) {
      const int *starts = grid->starts.items + strip * grid->columns;
      int first = starts[cells[0]], end = starts[cells[2] + 1];
      next = scan(grid, all, one, owner, first, end, hits, next, search);
    }
    if (search->budget < 0) search->has_ended = true;
  }
  read_hits(grid, hits, next, search);
}

const GridScanner SCANNER = {within, against};
