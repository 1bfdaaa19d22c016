#include "world/grid.h"

#include <string.h>

enum {
  SAMPLES = 24,
  BOXES_A_CELL = 3,
  FLATTEST_STRIP = 2, /* in heights of a usual box */
  TALLEST_STRIP = 16,
  MOST_STRIPS = 4096,
  MOST_GUESTS = 1 << 26,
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
    Extent a = place_and_size(boxes[i]), b = place_and_size(boxes[min_int(i + 1, count - 1)]);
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

/* Neither a few strays far away nor a few giants may coarsen the grid for the rest. */
static void choose_cells(Grid *grid) {
  Spread all = measure_all(grid), usual = measure_usual(grid);
  Extent margin = 2 * (usual.most - usual.least);
  Extent low = extent_most(all.least, usual.least - margin);
  Extent span = extent_least(all.most, usual.most + margin) - low + 1;
  Extent size = extent_least(all.mean, usual.most);

  double count = grid->boxes.count, room = (double)span[0] * span[1] / count;
  double width = max_double(size[2], sqrt(room) / 8), height = max_double(size[3], sqrt(room) / 8);
  double strip =
      clamp(BOXES_A_CELL * room / width, FLATTEST_STRIP * height, TALLEST_STRIP * height);
  grid->strips = (int)clamp(span[1] / strip, 1, min_double(count, MOST_STRIPS));
  grid->columns = (int)max_double(count / BOXES_A_CELL / grid->strips, 1);
  grid->widest = all.most[2] * 1.0001F;

  float across = (float)grid->columns, down = (float)grid->strips;
  grid->origin = (Extent){low[0], low[1], low[0], low[1]};
  grid->scale = (Extent){across / span[0], down / span[1], across / span[0], down / span[1]};
  grid->last = (Extent){across, down, across, down} - 1;
}

static bool count_cells(Grid *grid, int *restrict sizes) {
  const Grid layout = *grid; /* a copy stays in registers */
  int *restrict homes = grid->homes.items;
  for (int i = 0; i < layout.boxes.count; i++) {
    ExtentCells cells = grid_cells(&layout, layout.boxes.items[i]);
    int cell = homes[i] = cells[1] * layout.columns + cells[0];
    sizes[cell]++;
    for (int strip = cells[1]; strip < cells[3]; strip++) {
      cell += layout.columns;
      sizes[cell]++;
      if (grid->guests.count == MOST_GUESTS || !ARRAY_PUSH(&grid->guests, (Pair){i, cell}))
        return false;
    }
  }
  return true;
}

static void fill_sides(Grid *grid, int count) {
  const int *entries = grid->entries.items;
  const Extent *boxes = grid->boxes.items;
  float *left = grid->sides[0], *top = grid->sides[1];
  float *right = grid->sides[2], *bottom = grid->sides[3];
  for (int i = 0; i < count; i += 4) {
    Extent a = boxes[entries[i] & ~GRID_GUEST], b = boxes[entries[i + 1] & ~GRID_GUEST];
    Extent c = boxes[entries[i + 2] & ~GRID_GUEST], d = boxes[entries[i + 3] & ~GRID_GUEST];
    Extent near_ab = __builtin_shufflevector(a, b, 0, 4, 1, 5);
    Extent near_cd = __builtin_shufflevector(c, d, 0, 4, 1, 5);
    Extent far_ab = __builtin_shufflevector(a, b, 2, 6, 3, 7);
    Extent far_cd = __builtin_shufflevector(c, d, 2, 6, 3, 7);
    *(Extent *)(left + i) = __builtin_shufflevector(near_ab, near_cd, 0, 1, 4, 5);
    *(Extent *)(top + i) = __builtin_shufflevector(near_ab, near_cd, 2, 3, 6, 7);
    *(Extent *)(right + i) = __builtin_shufflevector(far_ab, far_cd, 0, 1, 4, 5);
    *(Extent *)(bottom + i) = __builtin_shufflevector(far_ab, far_cd, 2, 3, 6, 7);
  }
}

bool grid_build(Grid *grid) {
  choose_cells(grid);
  int cells = grid->columns * grid->strips, count = grid->boxes.count;
  grid->guests.count = 0;
  if (!ARRAY_RESERVE(&grid->starts, cells + 2) || !ARRAY_RESERVE(&grid->homes, count)) return false;

  /* Each cell's cursor sits one place up, and so ends as the start of the next cell. */
  int *cursors = grid->starts.items + 1;
  memset(grid->starts.items, 0, (cells + 2) * sizeof(int));
  if (!count_cells(grid, cursors + 1)) return false;
  for (int cell = 1, sum = 0; cell < cells; cell++) cursors[cell] = sum += cursors[cell];

  int total = count + grid->guests.count, padded = (total + 3) / 4 * 4 + GRID_PADDING;
  if (!ARRAY_RESERVE(&grid->entries, padded) || !ARRAY_RESERVE(&grid->planes, 4 * padded))
    return false;
  int *entries = grid->entries.items;
  const int *homes = grid->homes.items;
  for (int i = 0; i < count; i++) entries[cursors[homes[i]]++] = i;
  for (int i = 0; i < grid->guests.count; i++)
    entries[cursors[grid->guests.items[i].b]++] = grid->guests.items[i].a | GRID_GUEST;
  memset(entries + total, 0, (padded - total) * sizeof(int));
  for (int side = 0; side < 4; side++) grid->sides[side] = grid->planes.items + side * padded;
  fill_sides(grid, padded);
  return true;
}

void grid_free(Grid *grid) {
  ARRAY_FREE(&grid->boxes);
  ARRAY_FREE(&grid->starts);
  ARRAY_FREE(&grid->homes);
  ARRAY_FREE(&grid->guests);
  ARRAY_FREE(&grid->entries);
  ARRAY_FREE(&grid->planes);
}
