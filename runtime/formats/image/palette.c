#include "formats/image/palette.h"

#include <math.h>
#include <stdlib.h>

/* The histogram has a cell for each colour of 6 bits a channel. */
enum { CELLS = 1 << 18, EXACT_SLOTS = 1024 };

typedef struct {
  uint64_t count, sums[3];
} Cell;

/* A box of the colour cube: a run of `used`, which becomes one colour. */
typedef struct {
  int start, end;
  double mean[3];
  int widest;    /* the channel */
  double spread; /* the squared error along it */
} Group;

struct Palette {
  Cell cells[CELLS];
  int used[CELLS];
  uint8_t index_of_cell[CELLS];
};

static int cell_of(uint32_t pixel) {
  return (int)((pixel >> 6 & 0x3f000) | (pixel >> 4 & 0xfc0) | (pixel >> 2 & 0x3f));
}

static double cell_mean(const Cell *cell, int channel) {
  return (double)cell->sums[channel] / (double)cell->count;
}

/* Returns the number of colours, or -1 if there are too many. */
static int reduce_exactly(const uint32_t *pixels, size_t count, uint32_t *colors,
                          uint8_t *indices) {
  uint32_t slots[EXACT_SLOTS] = {0};
  uint8_t index_of_slot[EXACT_SLOTS] = {0};
  int found = 0;
  for (size_t i = 0; i < count; i++) {
    if (!pixels[i]) continue;
    uint32_t slot = pixels[i] * 2654435761U >> 22; /* Fibonacci hashing */
    while (slots[slot] && slots[slot] != pixels[i]) slot = (slot + 1) % EXACT_SLOTS;
    if (!slots[slot]) {
      if (found == PALETTE_COLORS) return -1;
      slots[slot] = colors[found] = pixels[i];
      index_of_slot[slot] = (uint8_t)found++;
    }
    indices[i] = index_of_slot[slot];
  }
  return found;
}

static Group measure(const Palette *palette, int start, int end) {
  static const double weights[3] = {2, 4, 3}; /* how much the eye notices blue, green and red */
  double count = 0, sums[3] = {0}, squares[3] = {0};
  for (int i = start; i < end; i++) {
    const Cell *cell = &palette->cells[palette->used[i]];
    count += (double)cell->count;
    for (int c = 0; c < 3; c++) {
      sums[c] += (double)cell->sums[c];
      squares[c] += (double)cell->sums[c] * cell_mean(cell, c);
    }
  }
  Group group = {start, end};
  for (int c = 0; c < 3; c++) {
    group.mean[c] = sums[c] / count;
    double spread = (squares[c] - sums[c] * group.mean[c]) * weights[c];
    if (end - start == 1 || spread <= group.spread) continue;
    group.spread = spread;
    group.widest = c;
  }
  return group;
}

/* Moves the cells below the mean to the front, and returns where the others start. */
static int split(Palette *palette, const Group *group) {
  int middle = group->start;
  for (int i = group->start; i < group->end; i++) {
    int cell = palette->used[i];
    if (cell_mean(&palette->cells[cell], group->widest) >= group->mean[group->widest]) continue;
    palette->used[i] = palette->used[middle];
    palette->used[middle++] = cell;
  }
  return middle;
}

/* Like median cut, but splits at the mean, and always the group with the largest variance. */
static int make_groups(Palette *palette, int used, Group *groups) {
  int count = 1;
  groups[0] = measure(palette, 0, used);
  while (count < PALETTE_COLORS) {
    Group *worst = groups;
    for (int i = 1; i < count; i++)
      if (groups[i].spread > worst->spread) worst = &groups[i];
    if (worst->spread <= 0) break;
    int middle = split(palette, worst);
    if (middle == worst->start || middle == worst->end) {
      worst->spread = 0;
      continue;
    }
    groups[count++] = measure(palette, middle, worst->end);
    *worst = measure(palette, worst->start, middle);
  }
  return count;
}

static int reduce_by_groups(Palette *palette, const uint32_t *pixels, size_t count,
                            uint32_t *colors, uint8_t *indices) {
  int used = 0;
  for (size_t i = 0; i < count; i++) {
    if (!pixels[i]) continue;
    Cell *cell = &palette->cells[cell_of(pixels[i])];
    if (cell->count++ == 0) palette->used[used++] = cell_of(pixels[i]);
    for (int c = 0; c < 3; c++) cell->sums[c] += pixels[i] >> 8 * c & 255;
  }
  Group groups[PALETTE_COLORS];
  int found = make_groups(palette, used, groups);
  for (int index = 0; index < found; index++) {
    const Group *group = &groups[index];
    colors[index] = 0;
    for (int c = 0; c < 3; c++) colors[index] |= (uint32_t)lround(group->mean[c]) << 8 * c;
    for (int i = group->start; i < group->end; i++) {
      palette->index_of_cell[palette->used[i]] = (uint8_t)index;
      palette->cells[palette->used[i]] = (Cell){0};
    }
  }
  for (size_t i = 0; i < count; i++) indices[i] = palette->index_of_cell[cell_of(pixels[i])];
  return found;
}

Palette *palette_create(void) { return calloc(1, sizeof(Palette)); }

int palette_reduce(Palette *palette, const uint32_t *pixels, size_t count, uint32_t *colors,
                   uint8_t *indices) {
  int found = reduce_exactly(pixels, count, colors, indices);
  if (found < 0) found = reduce_by_groups(palette, pixels, count, colors, indices);
  for (size_t i = 0; i < count; i++)
    if (!pixels[i]) indices[i] = (uint8_t)found;
  return found;
}
