#include "world/grid.h"

#include "world/sort.h"

enum {
  SAMPLES = 24,
  BOXES_A_CELL = 3,
  FLATTEST_STRIP = 2, /* in heights of a usual box */
  TALLEST_STRIP = 16,
  MOST_STRIPS = 4096,
  FITS_IN_CACHE = 1 << 15, /* boxes */
  MOST_CELL_MATES = 40,    /* boxes that share a cell with a box, on average */
  MOST_PHANTOMS = 2,       /* for each box, on average */
  FEWEST_IN_A_STRIP = 16,
  WIDE = 32, /* in widths of a usual box */
};
enum { LEFT, TOP, RIGHT, BOTTOM };

/* While the grid is built, `planes` holds a Home for each box, and then 16 spare bytes for each. */
typedef int __attribute__((may_alias)) Home;
static Home *grid_homes(const Grid *grid) { return (Home *)grid->planes.items; }
static void *grid_scratch(const Grid *grid) {
  return grid->planes.items + (grid->boxes.count + 3) / 4 * 4;
}

/* Left, top, width and height. */
static Aabb place_and_size(Aabb box) {
  return box - __builtin_shufflevector((Aabb){0}, box, 0, 1, 4, 5);
}

typedef struct {
  Aabb least, most, mean; /* of place_and_size */
} Spread;

static Spread measure_all(const Grid *grid) {
  const Aabb *boxes = grid->boxes.items;
  int count = grid->boxes.count;
  Aabb first = place_and_size(boxes[0]);
  Spread spread = {first, first, {0}};
  for (int i = 0; i < count; i += 2) { /* two at a time, for shorter chains of dependence */
    Aabb a = place_and_size(boxes[i]), b = place_and_size(boxes[i + 1]);
    spread.least = aabb_min(spread.least, aabb_min(a, b));
    spread.most = aabb_max(spread.most, aabb_max(a, b));
    spread.mean += a + b;
  }
  spread.mean /= (float)count;
  return spread;
}

/* The range of a sample, without its two most extreme values at each end. */
static Spread measure_usual(const Grid *grid) {
  Aabb far = (Aabb){0} + INFINITY, least[3] = {far, far, far}, most[3] = {-far, -far, -far};
  for (uint32_t i = 0; i < SAMPLES; i++) {
    uint64_t fraction = (uint32_t)(i * 2654435769U); /* Fibonacci hashing */
    Aabb value = place_and_size(grid->boxes.items[fraction * grid->boxes.count >> 32]);
    for (int rank = 2; rank >= 0; rank--) {
      least[rank] = aabb_min(least[rank], rank ? aabb_max(least[rank - 1], value) : value);
      most[rank] = aabb_max(most[rank], rank ? aabb_min(most[rank - 1], value) : value);
    }
  }
  return (Spread){least[2], most[2], {0}};
}

/* Ignores outliers, so that a few distant or huge boxes do not coarsen the grid. Returns the size
 * of a usual box. */
static Point choose_cells(Grid *grid) {
  Spread all = measure_all(grid), usual = measure_usual(grid);
  Aabb margin = 2 * (usual.most - usual.least);
  Aabb low = aabb_max(all.least, usual.least - margin);
  Aabb span = aabb_min(all.most, usual.most + margin) - low + 1;
  Aabb size = aabb_min(all.mean, usual.most);

  double count = grid->boxes.count, room = (double)span[0] * span[1] / count;
  double width = max_double(size[2], sqrt(room) / 32),
         height = max_double(size[3], sqrt(room) / 32);
  double strip =
      clamp(BOXES_A_CELL * room / width, FLATTEST_STRIP * height, TALLEST_STRIP * height);
  grid->strips = (int)clamp(span[1] / strip, 1, min_double(count, MOST_STRIPS));
  grid->columns = (int)max_double(count / BOXES_A_CELL / grid->strips, 1);
  grid->widest = all.most[2] * 1.0001F;

  float across = (float)grid->columns, down = (float)grid->strips;
  grid->origin = (Aabb){low[0], low[1], low[0], low[1]};
  grid->scale = (Aabb){across / span[0], down / span[1], across / span[0], down / span[1]};
  grid->last = (Aabb){across, down, across, down} - 1;
  return (Point){size[2], size[3]};
}

/* One side of four boxes in each. */
typedef struct {
  Aabb left, top, right, bottom;
} FourBoxes;

static inline FourBoxes transposed(Aabb a, Aabb b, Aabb c, Aabb d) {
  Aabb near_ab = __builtin_shufflevector(a, b, 0, 4, 1, 5);
  Aabb near_cd = __builtin_shufflevector(c, d, 0, 4, 1, 5);
  Aabb far_ab = __builtin_shufflevector(a, b, 2, 6, 3, 7);
  Aabb far_cd = __builtin_shufflevector(c, d, 2, 6, 3, 7);
  return (FourBoxes){__builtin_shufflevector(near_ab, near_cd, 0, 1, 4, 5),
                     __builtin_shufflevector(near_ab, near_cd, 2, 3, 6, 7),
                     __builtin_shufflevector(far_ab, far_cd, 0, 1, 4, 5),
                     __builtin_shufflevector(far_ab, far_cd, 2, 3, 6, 7)};
}

static inline Aabb cells_along(const Grid *grid, int axis, Aabb places) {
  Aabb none = {0};
  AabbCells cells = cells_of(places, none + grid->origin[axis], none + grid->scale[axis],
                             none + grid->last[axis]);
  return __builtin_convertvector(cells, Aabb); /* exact, and quicker to multiply */
}

/* In an even grid, a Home is twice the box's cell, plus 1 if it has phantoms. */
static void find_homes(Grid *grid) {
  const Grid layout = *grid; /* a copy stays in registers */
  const Aabb *boxes = layout.boxes.items;
  Home *homes = grid_homes(grid);
  for (int i = 0; i < layout.boxes.count; i += 4) {
    FourBoxes four = transposed(boxes[i], boxes[i + 1], boxes[i + 2], boxes[i + 3]);
    Aabb strips = cells_along(&layout, 1, four.top);
    Aabb cells = strips * (float)layout.columns + cells_along(&layout, 0, four.left);
    AabbCells is_tall = cells_along(&layout, 1, four.bottom) > strips;
    AabbCells found = __builtin_convertvector(cells, AabbCells) * 2 - is_tall;
    memcpy(homes + i, &found, sizeof found);
  }
}

typedef struct __attribute__((may_alias)) {
  int box, cell;
} Phantom;

/* Lists the phantoms in the scratch room. Returns their number, or -1 if there are too many. */
static int count_cells(Grid *grid, int *restrict sizes) {
  const Home *homes = grid_homes(grid);
  Phantom *phantoms = grid_scratch(grid);
  int count = grid->boxes.count, phantom_count = 0;
  int *restrict tall = grid->entries.items; /* not yet in use */
  size_t tall_count = 0;
  for (int i = 0; i < count; i++) {
    unsigned home = homes[i];
    sizes[home >> 1]++;
    tall[tall_count] = i;
    tall_count += home & 1;
  }
  for (size_t i = 0; i < tall_count; i++) {
    AabbCells cells = grid_cells(grid, grid->boxes.items[tall[i]]);
    if (phantom_count + cells[3] - cells[1] > MOST_PHANTOMS * count) return -1;
    for (int strip = cells[1] + 1; strip <= cells[3]; strip++) {
      int cell = strip * grid->columns + cells[0];
      sizes[cell]++;
      phantoms[phantom_count++] = (Phantom){tall[i], cell};
    }
  }
  return phantom_count;
}

static void fill_sides(Grid *grid, int count) {
  const int *entries = grid->entries.items;
  const Aabb *boxes = grid->boxes.items;
  float *left = grid->sides[0], *top = grid->sides[1];
  float *right = grid->sides[2], *bottom = grid->sides[3];
  for (int i = 0; i < count; i += 4) {
    FourBoxes four =
        transposed(boxes[entries[i] & ~GRID_PHANTOM], boxes[entries[i + 1] & ~GRID_PHANTOM],
                   boxes[entries[i + 2] & ~GRID_PHANTOM], boxes[entries[i + 3] & ~GRID_PHANTOM]);
    *(Aabb *)(left + i) = four.left;
    *(Aabb *)(top + i) = four.top;
    *(Aabb *)(right + i) = four.right;
    *(Aabb *)(bottom + i) = four.bottom;
  }
}

static int with_padding(int total) { return (total + 3) / 4 * 4 + GRID_PADDING; }

static bool grid_fit_entries(Grid *grid, int total) {
  return ARRAY_FIT(&grid->entries, with_padding(total)) &&
         ARRAY_FIT(&grid->planes,
                   max_int(4 * with_padding(total), 5 * with_padding(grid->boxes.count)));
}

/* False if even cells do not suit these boxes, or there is no memory for them. */
static bool fill_even_cells(Grid *grid) {
  int cells = grid->columns * grid->strips, count = grid->boxes.count;
  if (!ARRAY_FIT(&grid->starts, cells + 2)) return false;
  find_homes(grid);

  /* A counting sort. Each cell's cursor sits one place up, so it ends as the next cell's start. */
  int *cursors = grid->starts.items + 1;
  memset(grid->starts.items, 0, (cells + 2) * sizeof(int));
  int phantom_count = count_cells(grid, cursors + 1);
  if (phantom_count < 0) return false;
  int64_t mates = (int64_t)cursors[cells] * cursors[cells];
  for (int cell = 1, sum = 0; cell < cells; cell++) {
    mates += (int64_t)cursors[cell] * cursors[cell];
    cursors[cell] = sum += cursors[cell];
  }
  int total = count + phantom_count;
  if (mates > (int64_t)MOST_CELL_MATES * total || !grid_fit_entries(grid, total)) return false;

  int *entries = grid->entries.items;
  const Home *homes = grid_homes(grid);
  const Phantom *phantoms = grid_scratch(grid);
  if (count > FITS_IN_CACHE) memset(entries, 0, total * sizeof(int)); /* warms the cache */
  for (int i = 0; i < count; i++) entries[cursors[homes[i] >> 1]++] = i;
  for (int i = 0; i < phantom_count; i++)
    entries[cursors[phantoms[i].cell]++] = phantoms[i].box | GRID_PHANTOM;
  return true;
}

/* ---- The sorted grid, for boxes that cluster: only their order matters ---- */

/* The boxes' positions, in order of one side. */
static const PackedItem *order_by(Grid *grid, int side) {
  int count = grid->boxes.count;
  PackedItem *items = grid_scratch(grid);
  for (int i = 0; i < count; i++)
    items[i] = (uint64_t)key_of_float(grid->boxes.items[i][side]) << 32 | i;
  return sort_packed(items, items + count, count);
}

/* Sets the Home of each box to its first strip. */
static void cut_strips(Grid *grid, const PackedItem *by_top, float height, int fewest) {
  float *cuts = grid->cuts.items, previous = -INFINITY;
  int strips = 0;
  for (int i = 0, first = 0; i < grid->boxes.count; i++) {
    uint32_t box = (uint32_t)by_top[i];
    float top = grid->boxes.items[box][TOP];
    if (i == 0 || (i - first >= fewest && top > previous && top - cuts[strips - 1] >= height)) {
      cuts[strips++] = top;
      first = i;
    }
    grid_homes(grid)[box] = strips - 1;
    previous = top;
  }
  cuts[strips] = NAN; /* nothing reaches it */
  grid->strips = strips;
}

/* Returns the number of entries, or -1 if tall boxes would make too many. */
static int count_strips(const Grid *grid, int *sizes) {
  int count = grid->boxes.count, total = 0;
  for (int i = 0; i < count; i++) {
    int strip = grid_homes(grid)[i];
    do {
      sizes[strip]++;
      total++;
    } while (grid->cuts.items[++strip] <= grid->boxes.items[i][BOTTOM]);
    if (total > (1 + MOST_PHANTOMS) * count) return -1;
  }
  return total;
}

static bool fill_sorted_strips(Grid *grid, float height) {
  int count = grid->boxes.count, most_strips = count / FEWEST_IN_A_STRIP + 1, total = -1;
  if (!ARRAY_FIT(&grid->cuts, most_strips + 1) || !ARRAY_FIT(&grid->starts, most_strips + 2))
    return false;
  grid->columns = 1;
  int *cursors = grid->starts.items + 1; /* each ends as the start of the next strip */
  const PackedItem *order = order_by(grid, TOP);
  for (int fewest = FEWEST_IN_A_STRIP; total < 0; fewest *= 4) {
    cut_strips(grid, order, height, fewest);
    memset(grid->starts.items, 0, (grid->strips + 2) * sizeof(int));
    total = count_strips(grid, cursors + 1);
  }
  for (int strip = 1; strip < grid->strips; strip++) cursors[strip] += cursors[strip - 1];
  if (!grid_fit_entries(grid, total)) return false;

  order = order_by(grid, LEFT);
  for (int i = 0; i < count; i++) {
    int box = (int)(uint32_t)order[i], strip = grid_homes(grid)[box];
    grid->entries.items[cursors[strip]++] = box;
    while (grid->cuts.items[++strip] <= grid->boxes.items[box][BOTTOM])
      grid->entries.items[cursors[strip]++] = box | GRID_PHANTOM;
  }
  return true;
}

/* ---- Either kind ---- */

static bool measure_reaches(Grid *grid, int total) {
  int leaves = 1;
  while (leaves * GRID_LEAF < total) leaves *= 2;
  if (!ARRAY_FIT(&grid->reaches, 2 * leaves)) return false;
  float *reaches = grid->reaches.items;
  for (int leaf = 0; leaf < leaves; leaf++) {
    Aabb most = (Aabb){0} - INFINITY;
    for (int i = leaf * GRID_LEAF; i < min_int((leaf + 1) * GRID_LEAF, total); i += 4)
      most = aabb_max(most, *(const Aabb *)(grid->sides[2] + i));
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
  if (grid->is_sorted && !fill_sorted_strips(grid, (float)(FLATTEST_STRIP * usual.y))) return false;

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
