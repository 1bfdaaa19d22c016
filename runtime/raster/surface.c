#include "raster/surface.h"

#include <stdlib.h>
#include <string.h>

#include "raster/reduce.h"

enum {
  CACHE_LINE = 64,

  END_PADDING = 5 * CACHE_LINE,
  USES_BEFORE_MAPPING = 3,
};

static size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

Surface *surface_create(int width, int height, SurfaceFormat format) {
  if (width > SURFACE_MAX_SIDE || height > SURFACE_MAX_SIDE) return NULL;
  /* An odd number of vectors a row spreads a column over all the sets of the cache. */
  size_t vectors = round_up((size_t)width + WIDEST_VECTOR - 1, WIDEST_VECTOR) / WIDEST_VECTOR;
  size_t stride = (vectors | 1) * WIDEST_VECTOR * format;
  size_t start = sizeof(Surface) + CACHE_LINE;
  uint8_t *block = calloc(1, start + CACHE_LINE + stride * (height + 1) + END_PADDING);
  if (!block) return NULL;

  Surface *surface = (Surface *)block;
  surface->bytes = block + (round_up((uintptr_t)block + start, CACHE_LINE) - (uintptr_t)block);
  surface->stride = (ptrdiff_t)stride;
  surface->width = width;
  surface->height = height;
  surface->format = format;
  surface->references = 1;
  return surface;
}

Surface *surface_clone(const Surface *surface) {
  Surface *clone = surface_create(surface->width, surface->height, surface->format);
  if (clone) memcpy(clone->bytes, surface->bytes, surface_size(surface));
  return clone;
}

void surface_release(Surface *surface) {
  if (!surface || --surface->references > 0) return;
  surface_will_change(surface);
  free(surface);
}

RARE void surface_will_change(Surface *surface) {
  free(surface->opacity);
  free(surface->inks);
  surface->inks = NULL;
  reductions_free(surface->reductions);
  surface->opacity = NULL;
  surface->reductions = NULL;
  surface->times_drawn = 0;
}

static uint8_t opacity_of_run(const uint32_t *pixels, int count) {
  uint32_t any = 0, all = UINT32_MAX;
  for (int i = 0; i < count; i++) {
    any |= pixels[i];
    all &= pixels[i];
  }
  return (any ? HAS_INK : 0) | (all >> 24 == 255 ? 0 : HAS_GAPS);
}

RARE static uint8_t *map_opacity(const Surface *surface) {
  int columns = opacity_columns(surface);
  uint8_t *map = calloc(columns, surface->height / OPACITY_TILE + 1);
  for (int y = 0; map && y < surface->height; y++) {
    uint8_t *tile = map + (ptrdiff_t)(y / OPACITY_TILE) * columns;
    const uint32_t *row = surface_pixels(surface, y);
    int x = 0;
    for (; x + OPACITY_TILE <= surface->width; x += OPACITY_TILE)
      *tile++ |= opacity_of_run(row + x, OPACITY_TILE);
    if (x < surface->width) *tile |= opacity_of_run(row + x, surface->width - x);
  }
  return map;
}

const uint8_t *surface_note_use(Surface *surface) {
  if (surface->times_drawn < USES_BEFORE_MAPPING && ++surface->times_drawn == USES_BEFORE_MAPPING)
    surface->opacity = map_opacity(surface);
  return surface->opacity;
}
