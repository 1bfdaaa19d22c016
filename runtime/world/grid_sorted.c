/* The grid for boxes that bunch. It goes by their order alone, so no distance between them matters.
 */
#include "world/grid.h"
#include "world/sort.h"

enum { FEWEST_IN_A_STRIP = 16 };
enum { LEFT, TOP, RIGHT, BOTTOM };
enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

/* A side's key above the box's position. */
typedef uint64_t __attribute__((may_alias)) Keyed;

static const Keyed *order_by(Grid *grid, int side) {
  int count = grid->boxes.count;
  Keyed *from = grid_scratch(grid), *to = from + count;
  for (int i = 0; i < count; i++)
    from[i] = (uint64_t)key_of_float(grid->boxes.items[i][side]) << 32 | i;
  for (int shift = 32; shift < 64; shift += DIGIT_BITS) {
    int cursors[DIGITS + 1] = {0};
    for (int i = 0; i < count; i++) cursors[(from[i] >> shift) % DIGITS + 1]++;
    for (int digit = 1; digit < DIGITS; digit++) cursors[digit] += cursors[digit - 1];
    for (int i = 0; i < count; i++) to[cursors[(from[i] >> shift) % DIGITS]++] = from[i];
    Keyed *sorted = to;
    to = from;
    from = sorted;
  }
  return from;
}

/* The home of a box is its first strip. */
static void cut_strips(Grid *grid, const Keyed *by_top, float height, int fewest) {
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
    if (total > (1 + GRID_MOST_GUESTS) * count) return -1;
  }
  return total;
}

bool grid_sort(Grid *grid, float height) {
  int count = grid->boxes.count, most_strips = count / FEWEST_IN_A_STRIP + 1, total = -1;
  if (!ARRAY_FIT(&grid->cuts, most_strips + 1) || !ARRAY_FIT(&grid->starts, most_strips + 2))
    return false;
  grid->columns = 1;
  int *cursors = grid->starts.items + 1; /* each ends as the start of the next strip */
  const Keyed *order = order_by(grid, TOP);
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
      grid->entries.items[cursors[strip]++] = box | GRID_GUEST;
  }
  return true;
}
