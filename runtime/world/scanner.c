/* The inner loops of the broad phase. Compiled once for each vector width, with SCANNER set to the
 * name of the result. */
#include "world/scanner.h"

#include "base/simd.h"

enum {
  PAIR_COST = 32, /* in tests, against a search's budget */
  STRIP_COST = 32,
  SEARCH_HITS = 512,
  STRETCHES = 256, /* listed at a time */
  WINDOW = 12,     /* nearly every run is shorter than this */
};

/* The entries from `first` on that a box overlaps, a bit for each. Storing these with no branch and
 * reading them later is much faster than acting on each at once. */
typedef struct {
  int owner, first;
  unsigned bits;
} Hit;

typedef struct {
  Floats left, top, right, bottom;
  Ints entries;
} Boxes;

/* A scan's own state. With it in one local, the compiler keeps it in registers. */
typedef struct {
  const Grid *grid;
  Search *search;
  const float *left, *top, *right, *bottom;
  const int *entries;
  Hit *hits, *next;
  bool counts_circles;
  Ints circles; /* the count so far, spread over the lanes */
} Scan;

static void visit_batch(Search *search) {
  search->budget -= (int64_t)search->count * PAIR_COST;
  if (search->budget < 0) search->has_ended = true;
  if (!search->has_ended && !search->visit(search->visitor, search->pairs, search->count))
    search->has_ended = true;
  search->count = 0;
}

__attribute__((noinline)) static void read_hits(const Grid *grid, const Hit *hit, const Hit *end,
                                                Search *search) {
  if (search->budget < 0) return;
  const int *entries = grid->entries.items;
  int count = 0;
  for (; hit < end; hit++) {
    unsigned bits = hit->bits;
    int owner = hit->owner;
    const int *run = entries + hit->first;
    do { /* two at a time, since a branch on whether there is a second would often mispredict */
      for (int i = 0; i < 2; i++) {
        int other = run[__builtin_ctz(bits | 1U << 16)];
        search->pairs[count] = (Pair){owner & ~GRID_PHANTOM, other & ~GRID_PHANTOM};
        count += bits != 0;
        bits &= bits - 1;
      }
    } while (bits);
    if (count < SEARCH_BATCH) continue;
    search->count = count;
    visit_batch(search);
    count = 0;
  }
  search->count = count;
  visit_batch(search);
}

INLINE Scan start_scan(const Grid *grid, Search *search, Hit *hits, bool counts_circles) {
  return (Scan){grid,           search,         grid->sides[0],      grid->sides[1],
                grid->sides[2], grid->sides[3], grid->entries.items, hits,
                hits,           counts_circles};
}

INLINE Floats load_floats(const float *from) { return (Floats)load(from); }

INLINE Boxes boxes_at(const Scan *scan, int at) {
  return (Boxes){load_floats(scan->left + at), load_floats(scan->top + at),
                 load_floats(scan->right + at), load_floats(scan->bottom + at),
                 (Ints)load(scan->entries + at)};
}

INLINE Boxes repeated(Aabb box, int entry) {
  return (Boxes){floats(box[0]), floats(box[1]), floats(box[2]), floats(box[3]), ints(entry)};
}

/* Counts the circles that surely overlap; the sign bit is clear only for pairs too close to call.
 * All lengths are doubled, and `margin` is several times the rounding error of floats. */
INLINE Ints count_clear_overlaps(Scan *scan, Boxes a, Boxes b, Ints is_no_pair) {
  Floats x = b.left + b.right - (a.left + a.right), y = b.top + b.bottom - (a.top + a.bottom);
  Floats reach = b.right - b.left + (a.right - a.left), square = x * x + y * y;
  Floats extent = magnitude(a.left) + magnitude(a.right) + magnitude(a.top) + magnitude(a.bottom);
  Floats margin = reach * 0x1p-18F + (extent * 0x1p-20F + 1e-4F);
  Floats inner = most(reach - margin, floats(0)), outer = reach + margin;
  Ints overlap = (Ints)(square - inner * inner);
  scan->circles -= (overlap & ~is_no_pair) >> 31;
  return overlap | (Ints)(outer * outer - square) | is_no_pair;
}

/* The sign bit of each lane says that its pair with the entry at `at` needs no visit. A difference
 * has that bit set just when it is negative, since no side is ever -0. Entries from `end` on are no
 * part of the run. */
INLINE Ints need_no_visit(Scan *scan, Boxes a, int at, int end) {
  Boxes b = boxes_at(scan, at);
  Ints is_no_pair = (a.entries & b.entries) | (end - 1 - at - lane_numbers());
  if (scan->counts_circles) return count_clear_overlaps(scan, a, b, is_no_pair);
  return (Ints)(a.right - b.left) | (Ints)(a.bottom - b.top) | (Ints)(b.right - a.left) |
         (Ints)(b.bottom - a.top) | is_no_pair;
}

INLINE void add_hit(Scan *scan, int owner, int first, unsigned bits) {
  *scan->next = (Hit){owner, first, bits};
  scan->next += bits != 0;
}

INLINE void flush(Scan *scan) {
  read_hits(scan->grid, scan->hits, scan->next, scan->search);
  scan->next = scan->hits;
}

/* Leaves room for a hit from each lane, and one more. */
INLINE void make_room(Scan *scan) {
  if (__builtin_expect(scan->next >= scan->hits + SEARCH_HITS - LANES, 0)) flush(scan);
}

/* Tests one box against a run of entries. */
INLINE void scan_run(Scan *scan, Aabb box, int owner, int first, int end) {
  Boxes one = repeated(box, owner);
  scan->search->budget -= end - first;
  if (scan->search->budget < 0) return;
  do {
    add_hit(scan, owner, first, lane_bits(~need_no_visit(scan, one, first, end)));
    make_room(scan);
    first += LANES;
  } while (first < end);
}

INLINE Ints columns_of(const Grid *grid, const float *places) {
  return truncated(
      clamped((load_floats(places) - grid->origin[0]) * grid->scale[0], 0, grid->last[0]));
}

/* For each entry of a block, a bit for each of the next WINDOW entries that may overlap it. */
INLINE Ints scan_window(Scan *scan, int block, int end) {
  Boxes own = boxes_at(scan, block);
  Pixels skipped = {0};
  for (int ahead = 1; ahead <= WINDOW; ahead++)
    skipped = skipped >> 1 | ((Pixels)need_no_visit(scan, own, block + ahead, end) & 1U << 31);
  return (Ints)(~skipped >> (32 - WINDOW));
}

/* Tests a vector of entries against the rest of a strip, whose cells begin at `starts`. */
INLINE void scan_block(Scan *scan, int block, const int *starts) {
  const Grid *grid = scan->grid;
  int end = starts[grid->columns];
  Ints bits = scan_window(scan, block, end), reach = columns_of(grid, scan->right + block);
  const float *beyond = scan->left + block + WINDOW + 1;
  Ints goes_on = grid->is_sorted ? load_floats(beyond) <= load_floats(scan->right + block)
                                 : columns_of(grid, beyond) <= reach;
  unsigned long_runs = lane_bits(goes_on & first_lanes(end - block - WINDOW - 1));
  Indexes window;
  spill(&window, bits);
  if (!long_runs &&
      !scan->counts_circles) { /* hits are common: a branch for each would cost more */
#pragma GCC unroll 16
    for (int i = 0; i < LANES; i++)
      add_hit(scan, scan->entries[block + i], block + i + 1, window.at[i]);
  } else {
    for (unsigned lanes = long_runs | lane_bits(bits != 0); lanes; lanes &= lanes - 1) {
      int lane = __builtin_ctz(lanes), i = block + lane;
      add_hit(scan, scan->entries[i], i + 1, window.at[lane]);
      if (!(long_runs >> lane & 1)) continue;
      int last = grid->is_sorted ? first_above(scan->left, i, end, scan->right[i])
                                 : starts[reach[lane] + 1];
      int run = min_int(last - (i + 1), scan->search->longest_run);
      Aabb box = {scan->left[i], scan->top[i], scan->right[i], scan->bottom[i]};
      scan_run(scan, box, scan->entries[i], i + 1 + WINDOW, i + 1 + run);
    }
  }
  make_room(scan);
}

INLINE int64_t scan_strips(const Grid *grid, Search *search, bool counts_circles) {
  Hit hits[SEARCH_HITS];
  Scan scan = start_scan(grid, search, hits, counts_circles);
  typedef int64_t Totals __attribute__((vector_size(8 * LANES)));
  Totals totals = {0};
  for (int strip = 0; strip < grid->strips; strip++) {
    const int *starts = grid->starts.items + strip * grid->columns;
    for (int block = starts[0]; block < starts[grid->columns]; block += LANES) {
      if (search->has_ended || search->budget < 0) return 0;
      scan_block(&scan, block, starts);
      totals += __builtin_convertvector(scan.circles, Totals);
      scan.circles = ints(0);
    }
  }
  flush(&scan);
  int64_t total = 0;
  for (int lane = 0; lane < LANES; lane++) total += totals[lane];
  return total;
}

static void within(const Grid *grid, Search *search) { scan_strips(grid, search, false); }

static int64_t count_circles(const Grid *grid, Search *search) {
  return scan_strips(grid, search, true);
}

/* The first entry from `at` on, short of `end`, in a leaf that reaches `left`; or else `end`. */
static int skip_short_leaves(const Grid *grid, int at, int end, float left) {
  const float *reaches = grid->reaches.items;
  int node = grid->leaves + at / GRID_LEAF;
  while (reaches[node] < left) {
    node++;
    if ((node & (node - 1)) == 0) return end;
    node >>= __builtin_ctz(node);
  }
  while (node < grid->leaves) node = 2 * node + (reaches[2 * node] < left);
  return min_int(max_int(at, (node - grid->leaves) * GRID_LEAF), end);
}

INLINE void scan_leaves(Scan *scan, Aabb box, int owner, int first, int end) {
  while (first < end) {
    first = skip_short_leaves(scan->grid, first, end, box[0]);
    int stop = min_int((first / GRID_LEAF + 1) * GRID_LEAF, end);
    scan_run(scan, box, owner, first, stop);
    first = stop;
  }
}

/* The cells of one strip where a box may find something. */
typedef struct {
  int owner, first_cell, last_cell;
} Stretch;

static void scan_stretches(const Grid *grid, const Aabb *boxes, const Stretch *stretches, int count,
                           Search *search) {
  Hit hits[SEARCH_HITS];
  Scan scan = start_scan(grid, search, hits, false);
  const int *starts = grid->starts.items;
  bool is_sorted = grid->is_sorted, has_leaves = grid->leaves;
  search->budget -= (int64_t)count * STRIP_COST;
  for (int i = 0; i < count && search->budget >= 0; i++) {
    int owner = stretches[i].owner;
    int first = starts[stretches[i].first_cell], end = starts[stretches[i].last_cell + 1];
    Aabb box = boxes[owner & ~GRID_PHANTOM];
    if (is_sorted) {
      first = first_above(scan.left, first, end, nextafterf(box[0] - grid->widest, -INFINITY));
      end = first_above(scan.left, first, end, box[2]);
    }
    if (has_leaves) scan_leaves(&scan, box, owner, first, end);
    else scan_run(&scan, box, owner, first, end);
  }
  flush(&scan);
}

/* Lists the stretches before it scans them. Most boxes lie in one strip or two, and a list can take
 * either with no branch to mispredict. */
static void against(const Grid *grid, const Aabb *boxes, int count, Search *search) {
  Stretch stretches[STRETCHES + 1];
  int listed = 0, columns = grid->columns;
  for (int i = 0; i < count; i++) {
    Aabb box = boxes[i];
    AabbCells cells = grid->is_sorted ? (AabbCells){0, grid_strip_at(grid, box[1]), 0,
                                                    grid_strip_at(grid, box[3])}
                                      : grid_cells(grid, box - (Aabb){grid->widest});
    for (int strip = cells[1], owner = i; strip <= cells[3]; strip += 2, owner |= GRID_PHANTOM) {
      int first = strip * columns + cells[0], last = strip * columns + cells[2];
      stretches[listed++] = (Stretch){owner, first, last};
      stretches[listed] = (Stretch){i | GRID_PHANTOM, first + columns, last + columns};
      listed += strip < cells[3];
      if (listed < STRETCHES) continue;
      scan_stretches(grid, boxes, stretches, listed, search);
      listed = 0;
      if (search->has_ended || search->budget < 0) return;
    }
  }
  scan_stretches(grid, boxes, stretches, listed, search);
}

const GridScanner SCANNER = {within, count_circles, against};
