#include "raster/reduce.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_KEPT = 256 };

typedef float Color __attribute__((vector_size(16), aligned(4)));

/* How much of source pixel `index` lies between `from` and `to`. */
static float overlap(int index, double from, double to) {
  return (float)(min_double(index + 1, to) - max_double(index, from));
}

static void add_row(float *restrict sums, const uint8_t *restrict bytes, int count, float weight) {
  for (int i = 0; i < count; i++) sums[i] += weight * (float)bytes[i];
}

static void average_columns(uint8_t *out, int width, const Color *sums, int count, float scale) {
  double step = (double)count / width;
  for (int x = 0; x < width; x++) {
    double from = x * step, to = min_double(from + step, count);
    Color sum = {0};
    for (int i = (int)from; i < to; i++) sum += sums[i] * overlap(i, from, to);
    sum = sum * scale + 0.5F;
    for (int channel = 0; channel < 4; channel++) *out++ = (uint8_t)sum[channel];
  }
}

static Surface *average(const Surface *source, Box part, int width, int height) {
  int columns = box_width(part), rows = box_height(part);
  Surface *result = surface_create(width, height, SURFACE_COLOR);
  Color *sums = malloc(columns * sizeof *sums);
  if (!result || !sums) {
    surface_release(result);
    free(sums);
    return NULL;
  }
  double step = (double)rows / height;
  float scale = (float)(width / (step * columns));
  for (int y = 0; y < height; y++) {
    double from = y * step, to = min_double(from + step, rows);
    memset(sums, 0, columns * sizeof *sums);
    for (int i = (int)from; i < to; i++) {
      const uint32_t *row = surface_pixels(source, part.top + i) + part.left;
      add_row((float *)sums, (const uint8_t *)row, 4 * columns, overlap(i, from, to));
    }
    average_columns(surface_row(result, y), width, sums, columns, scale);
  }
  free(sums);
  return result;
}

/* Unlinks and returns the match. Without one, forgets the oldest entries to make room. */
static Reduction *take_kept(Surface *surface, Box part, int width, int height) {
  size_t budget = 2 * surface_size(surface), size = 0;
  Reduction **link = &surface->reductions;
  for (int count = 1; *link && count < MOST_KEPT && size < budget; count++) {
    Reduction *kept = *link;
    if (box_equal(kept->part, part) && kept->surface->width == width &&
        kept->surface->height == height) {
      *link = kept->next;
      return kept;
    }
    size += surface_size(kept->surface);
    link = &kept->next;
  }
  reductions_free(*link);
  *link = NULL;
  return NULL;
}

Surface *surface_reduced(Surface *surface, Box part, int width, int height) {
  Reduction *reduction = take_kept(surface, part, width, height);
  if (!reduction) {
    reduction = malloc(sizeof *reduction);
    if (!reduction) return NULL;
    *reduction = (Reduction){.part = part, .surface = average(surface, part, width, height)};
    if (!reduction->surface) {
      free(reduction);
      return NULL;
    }
  }
  reduction->next = surface->reductions;
  surface->reductions = reduction;
  return reduction->surface;
}
