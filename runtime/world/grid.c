#include "world/grid.h"

#include <string.h>

enum {
  SAMPLES = 24,
  BOXES_A_CELL = 3,
  FLATTEST_STRIP = 2, /* in heights of a usual box */
  TALLEST_STRIP = 16,
  MOST_STRIPS = 4096,
  FITS_IN_CACHE = 1 << 15, /* boxes */
  MOST_CELL_MATES = 40,    /* of a box, on average */
  WIDE = 32,               /* in widths of a usual box */
};

const GridScanner *scanner_named(const char *width) {
#ifdef __x86_64__
  if (strcmp(width, "avx512") == 0) return &scanner_avx512;
  if (strcmp(width, "avx2") == 0) return &scanner_avx2;
#endif
  return &scanner_baseline;
}

/* Left, top, width and height. */
static Extent place_and_size(Extent box) {
  return box - __builtin_shufflevector((Extent){0}, box, 0, 1, 4, 5);
}

typedef struct {
  Extent least, most, mean; /* of place_and_size */
} Spread;

static Spread measure_all(const Grid *grid) {
  const Extent *boxes = grid->boxes.items;
  int count = grid->boxes.count;
  Extent first = place_and_size(boxes[0]);
  Spread spread = {first, first, {0}};
  for (int i = 0; i < count; i += 2) { /* two at a time, for shorter chains of dependence */
    Extent a = place_and_size(boxes[i]), b = place_and_size(boxes[i + 1]);
    spread.least = extent_least(spread.least, extent_least(a, b));
    spread.most = extent_most(spread.most, extent_most(a, b));
    spread.mean += a + b;
  }
  spread.mean /= (float)count;
  return spread;
}

/* The range of a sample, without its two most extreme values at each end. */
static Spread measure_usual(const Grid *grid) {
  Extent far = (Extent){0} + INFINITY, least[3] = {far, far, far}, most[3] = {-far, -far, -far};
  for (uint32_t i = 0; i < SAMPLES; i++) {
    uint64_t share = (uint32_t)(i * 2654435769U); /* golden steps fall in with no pattern */
    Extent value = place_and_size(grid->boxes.items[share * grid->boxes.count >> 32]);
    for (int rank = 2; rank >= 0; rank--) {
      least[rank] = extent_least(least[rank], rank ? extent_most(least[rank - 1], value) : value);
      most[rank] = extent_most(most[rank], rank ? extent_least(most[rank - 1], value) : value);
    }
  }
  return (Spread){least[2], most[2], {0}};
}

/* Neither a few strays far away nor a few giants may coarsen the grid for the rest. Returns
 * the size of a usual box. */
static Point choose_cells(Grid *grid) {
  Spread all = measure_all(grid), usual = measure_usual(grid);
  Extent margin = 2 * (usual.most - usual.least);
  Extent low = extent_most(all.least, usual.least - margin);
  Extent span = extent_least(all.most, usual.most + margin) - low + 1;
  Extent size = extent_least(all.mean, usual.most);

  double count = grid->boxes.count, room = (double)span[0] * span[1] / count;
  double width = max_double(size[2], sqrt(room) / 32),
         height = max_double(size[3], sqrt(room) / 32);
  double strip =
      clamp(BOXES_A_CELL * room / width, FLATTEST_STRIP * height, TALLEST_STRIP * height);
  grid->strips = (int)clamp(span[1] / strip, 1, min_double(count, MOST_STRIPS));
  grid->columns = (int)max_double(count / BOXES_A_CELL / grid->strips, 1);
  grid->widest = all.most[2] * 1.0001F;

  float across = (float)grid->columns, down = (float)grid->strips;
  grid->origin = (Extent){low[0], low[1], low[0], low[1]};
  grid->scale = (Extent){across / span[0], down / span[1], across / span[0], down / span[1]};
  grid->last = (Extent){across, down, across, down} - 1;
  return (Point){size[2], size[3]};
}

/* One side of four boxes in each. */
typedef struct {
  Extent left, top, right, bottom;
} FourBoxes;

static inline FourBoxes transposed(Extent a, Extent b, Extent c, Extent d) {
  Extent near_ab = __builtin_shufflevector(a, b, 0, 4, 1, 5);
  Extent near_cd = __builtin_shufflevector(c, d, 0, 4, 1, 5);
  Extent far_ab = __builtin_shufflevector(a, b, 2, 6, 3, 7);
  Extent far_cd = __builtin_shufflevector(c, d, 2, 6, 3, 7);
  return (FourBoxes){__builtin_shufflevector(near_ab, near_cd, 0, 1, 4, 5),
                     __builtin_shufflevector(near_ab, near_cd, 2, 3, 6, 7),
                     __builtin_shufflevector(far_ab, far_cd, 0, 1, 4, 5),
                     __builtin_shufflevector(far_ab, far_cd, 2, 3, 6, 7)};
}

static inline Extent cells_along(const Grid *grid, int axis, Extent places) {
  Extent none = {0};
  ExtentCells cells = cells_of(places, none + grid->origin[axis], none + grid->scale[axis],
                               none + grid->last[axis]);
  return __builtin_convertvector(cells, Extent); /* exact, and quicker to multiply */
}

/* A home is twice the cell of the box, plus 1 if it has guests. */
static void find_homes(Grid *grid) {
  const Grid layout = *grid; /* a copy stays in registers */
  const Extent *boxes = layout.boxes.items;
  Home *homes = grid_homes(grid);
  for (int i = 0; i < layout.boxes.count; i += 4) {
    FourBoxes four = transposed(boxes[i], boxes[i + 1], boxes[i + 2], boxes[i + 3]);
    Extent strips = cells_along(&layout, 1, four.top);
    Extent cells = strips * (float)layout.columns + cells_along(&layout, 0, four.left);
    ExtentCells is_tall = cells_along(&layout, 1, four.bottom) > strips;
    ExtentCells found = __builtin_convertvector(cells, ExtentCells) * 2 - is_tall;
    memcpy(homes + i, &found, sizeof found);
  }
}

typedef struct __attribute__((may_alias)) {
  int box, cell;
} Guest;

/* Lists the guests in the scratch room. Returns their number, or -1 if there are too many. */
static int count_cells(Grid *grid, int *restrict sizes) {
  const Home *homes = grid_homes(grid);
  Guest *guests = grid_scratch(grid);
  int count = grid->boxes.count, guest_count = 0;
  int *restrict tall = grid->entries.items; /* not yet in use */
  size_t tall_count = 0;
  for (int i = 0; i < count; i++) {
    unsigned home = homes[i];
    sizes[home >> 1]++;
    tall[tall_count] = i;
    tall_count += home & 1;
  }
  for (size_t i = 0; i < tall_count; i++) {
    ExtentCells cells = grid_cells(grid, grid->boxes.items[tall[i]]);
    if (guest_count + cells[3] - cells[1] > GRID_MOST_GUESTS * count) return -1;
    for (int strip = cells[1] + 1; strip <= cells[3]; strip++) {
      int cell = strip * grid->columns + cells[0];
      sizes[cell]++;
      guests[guest_count++] = (Guest){tall[i], cell};
    }
  }
  return guest_count;
}

static void fill_sides(Grid *grid, int count) {
  const int *entries = grid->entries.items;
  const Extent *boxes = grid->boxes.items;
  float *left = grid->sides[0], *top = grid->sides[1];
  float *right = grid->sides[2], *bottom = grid->sides[3];
  for (int i = 0; i < count; i += 4) {
    FourBoxes four =
        transposed(boxes[entries[i] & ~GRID_GUEST], boxes[entries[i + 1] & ~GRID_GUEST],
                   boxes[entries[i + 2] & ~GRID_GUEST], boxes[entries[i + 3] & ~GRID_GUEST]);
    *(Extent *)(left + i) = four.left;
    *(Extent *)(top + i) = four.top;
    *(Extent *)(right + i) = four.right;
    *(Extent *)(bottom + i) = four.bottom;
  }
}

static int with_padding(int total) { return (total + 3) / 4 * 4 + GRID_PADDING; }

bool grid_fit_entries(Grid *grid, int total) {
  return ARRAY_FIT(&grid->entries, with_padding(total)) &&
         ARRAY_FIT(&grid->planes,
                   max_int(4 * with_padding(total), 5 * with_padding(grid->boxes.count)));
}

/* False if even cells do not suit these boxes, or there is no memory for them. */
static bool fill_even_cells(Grid *grid) {
  int cells = grid->columns * grid->strips, count = grid->boxes.count;
  if (!ARRAY_FIT(&grid->starts, cells + 2)) return false;
  find_homes(grid);

  /* Each cell's cursor sits one place up, and so ends as the start of the next cell. */
  int *cursors = grid->starts.items + 1;
  memset(grid->starts.items, 0, (cells + 2) * sizeof(int));
  int guest_count = count_cells(grid, cursors + 1);
  if (guest_count < 0) return false;
  int64_t mates = (int64_t)cursors[cells] * cursors[cells];
  for (int cell = 1, sum = 0; cell < cells; cell++) {
    mates += (int64_t)cursors[cell] * cursors[cell];
    cursors[cell] = sum += cursors[cell];
  }
  int total = count + guest_count;
  if (mates > (int64_t)MOST_CELL_MATES * total || !grid_fit_entries(grid, total)) return false;

  int *entries = grid->entries.items;
  const Home *homes = grid_homes(grid);
  const Guest *guests = grid_scratch(grid);
  if (count > FITS_IN_CACHE) memset(entries, 0, total * sizeof(int)); /* fetches them in order */
  for (int i = 0; i < count; i++) entries[cursors[homes[i] >> 1]++] = i;
  for (int i = 0; i < guest_count; i++)
    entries[cursors[guests[i].cell]++] = guests[i].box | GRID_GUEST;
  return true;
}

static bool measure_reaches(Grid *grid, int total) {
  int leaves = 1;
  while (leaves * GRID_LEAF < total) leaves *= 2;
  if (!ARRAY_FIT(&grid->reaches, 2 * leaves)) return false;
  float *reaches = grid->reaches.items;
  for (int leaf = 0; leaf < leaves; leaf++) {
    Extent most = (Extent){0} - INFINITY;
    for (int i = leaf * GRID_LEAF; i < min_int((leaf + 1) * GRID_LEAF, total); i += 4)
      most = extent_most(most, *(const Extent *)(grid->sides[2] + i));
    reaches[leaves + leaf] = fmaxf(fmaxf(most[0], most[1]), fmaxf(most[2], most[3]));
  }
  for (int node = leaves - 1; node > 0; node--)
    reaches[node] = fmaxf(reaches[2 * node], reaches[2 * node + 1]);
  grid->leaves = leaves;
  return true;
}

bool grid_build(Grid *grid) {
  int count = grid->boxes.count;
  for (int i = 0; i < 4; i++) grid->boxes.items[count + i] = grid->boxes.items[0];
  if (!grid_fit_entries(grid, count)) return false;
  Point usual = choose_cells(grid);
  grid->is_sorted = grid->strips == MOST_STRIPS || !fill_even_cells(grid);
  if (grid->is_sorted && !grid_sort(grid, (float)(FLATTEST_STRIP * usual.y))) return false;

  int total = grid->starts.items[grid->columns * grid->strips], padded = with_padding(total);
  memset(grid->entries.items + total, 0, (padded - total) * sizeof(int));
  for (int side = 0; side < 4; side++) grid->sides[side] = grid->planes.items + side * padded;
  fill_sides(grid, padded);
  grid->leaves = 0;
  return grid->widest <= WIDE * usual.x || measure_reaches(grid, total);
}

void grid_free(Grid *grid) {
  ARRAY_FREE(&grid->boxes);
  ARRAY_FREE(&grid->cuts);
  ARRAY_FREE(&grid->reaches);
  ARRAY_FREE(&grid->starts);
  ARRAY_FREE(&grid->entries);
  ARRAY_FREE(&grid->planes);
}
