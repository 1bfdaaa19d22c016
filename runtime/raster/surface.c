#include "raster/surface.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

enum {
  END_PADDING = 5 * CACHE_LINE,
  USES_BEFORE_MAPPING = 3,
  LARGEST_PAIRED = 2 << 20,
  SMALLEST_POOLED = 64 << 10,
  POOL_SIZE = 48 << 20,
};

static size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

static bool is_worth_pooling(size_t size) {
  return size >= SMALLEST_POOLED && size <= POOL_SIZE / 2;
}

/* The smallest spare block that is large enough and not wastefully so. Its pixels are stale. */
static Surface *take_spare(SurfacePool *pool, size_t size) {
  Surface **best = NULL;
  for (Surface **slot = pool->spare; slot < pool->spare + COUNT_OF(pool->spare); slot++) {
    if (*slot && (*slot)->block_size >= size && (*slot)->block_size <= 2 * size &&
        (!best || (*slot)->block_size < (*best)->block_size))
      best = slot;
  }
  if (!best) return NULL;
  Surface *block = *best;
  *best = NULL;
  pool->size -= block->block_size;
  *block = (Surface){.block_size = block->block_size, .is_mapped = true};
  return block;
}

static void drop_spare(SurfacePool *pool, Surface **slot) {
  if (*slot) pool->size -= (*slot)->block_size;
  free(*slot);
  *slot = NULL;
}

static void keep_spare(SurfacePool *pool, Surface *block) {
  Surface **slot = pool->spare;
  while (slot < pool->spare + COUNT_OF(pool->spare) - 1 && *slot) slot++;
  while (*slot || pool->size + block->block_size > POOL_SIZE) {
    slot = &pool->spare[pool->next++ % COUNT_OF(pool->spare)];
    drop_spare(pool, slot);
  }
  *slot = block;
  pool->size += block->block_size;
}

void surface_pool_empty(SurfacePool *pool) {
  for (int i = 0; i < COUNT_OF(pool->spare); i++) drop_spare(pool, &pool->spare[i]);
}

/* `pixels` are those of a surface of the same shape, or NULL for clear ones. */
static Surface *create(SurfacePool *pool, int width, int height, SurfaceFormat format,
                       const uint8_t *pixels) {
  if (width > SURFACE_MAX_SIDE || height > SURFACE_MAX_SIDE) return NULL;
  /* An odd number of vectors a row spreads a column over all the sets of the cache. */
  size_t vectors = round_up((size_t)width + WIDEST_VECTOR - 1, WIDEST_VECTOR) / WIDEST_VECTOR;
  size_t stride = (vectors | 1) * WIDEST_VECTOR * format;
  size_t start = sizeof(Surface) + CACHE_LINE,
         size = start + CACHE_LINE + stride * (height + 1) + END_PADDING;
  if (!is_worth_pooling(size)) pool = NULL;
  Surface *surface = pool ? take_spare(pool, size) : NULL;
  if (!surface) {
    if (pool) size += size / 4; /* a layer that moves into sight is a little larger each frame */
    surface = calloc(1, size);
    if (!surface) return NULL;
    surface->block_size = size;
  }
  surface->pool = pool;
  surface->bytes = cache_aligned((uint8_t *)surface + start);
  size_t given = pixels ? stride * height : 0;
  if (pixels) memcpy(surface->bytes, pixels, given);
  if (surface->is_mapped) {
    uint8_t *head = (uint8_t *)(surface + 1), *tail = surface->bytes + given;
    memset(head, 0, surface->bytes - head);
    memset(tail, 0, (uint8_t *)surface + size - tail);
  }
  surface->stride = (ptrdiff_t)stride;
  surface->width = width;
  surface->height = height;
  surface->format = format;
  surface->references = 1;
  return surface;
}

Surface *surface_from_pool(SurfacePool *pool, int width, int height, SurfaceFormat format) {
  return create(pool, width, height, format, NULL);
}

Surface *surface_duplicate(SurfacePool *pool, const Surface *from) {
  return create(pool, from->width, from->height, from->format, from->bytes);
}

Surface *surface_create(int width, int height, SurfaceFormat format) {
  return surface_from_pool(NULL, width, height, format);
}

void surface_paste(Surface *to, int x, int y, const Surface *from, Box part) {
  size_t pixel = from->format;
  for (int row = 0; row < box_height(part); row++)
    memcpy(surface_row(to, y + row) + x * pixel,
           surface_row(from, part.top + row) + part.left * pixel, box_width(part) * pixel);
}

Surface *surface_copy(const Surface *from, Box part) {
  Surface *copy = surface_from_pool(from->pool, box_width(part), box_height(part), from->format);
  if (copy) surface_paste(copy, 0, 0, from, part);
  return copy;
}

/* NOLINTBEGIN(misc-no-recursion): a surface releases its reduced copies, which are surfaces */
void reductions_clear(Reductions *reductions) {
  for (int i = 0; i < REDUCTION_BUCKETS; i++) {
    for (Reduction *first; (first = reductions->buckets[i]); free(first)) {
      reductions->buckets[i] = first->next;
      surface_release(first->surface);
    }
  }
  reductions->size = 0;
}

RARE static void destroy(Surface *surface) {
  if (surface->reductions) reductions_clear(surface->reductions);
  free(surface->reductions);
  surface_will_change(surface);
  if (surface->pool) keep_spare(surface->pool, surface);
  else free(surface);
}

void surface_release(Surface *surface) {
  if (surface && --surface->references == 0) destroy(surface);
}
/* NOLINTEND(misc-no-recursion) */

RARE void surface_will_change(Surface *surface) {
  free(surface->opacity);
  free(surface->row_pairs);
  surface->row_pairs = NULL;
  free(surface->inks);
  surface->inks = NULL;
  surface->opacity = NULL;
  surface->times_drawn = 0;
  surface->pixels_drawn = 0;
}

static size_t change_tile(const Surface *surface, int x, int y) {
  return (size_t)(y / CHANGE_TILE) * (surface->width / CHANGE_TILE + 1) + x / CHANGE_TILE;
}

RARE bool surface_track_changes(Surface *surface) {
  size_t tiles = change_tile(surface, surface->width, surface->height) + 1;
  surface->reductions = calloc(1, sizeof(Reductions) + tiles * sizeof(uint64_t));
  return surface->reductions != NULL;
}

RARE void surface_mark_changed(Surface *surface, Box box) {
  if (!surface->reductions) return;
  uint64_t now = ++surface->reductions->clock;
  for (int y = box.top / CHANGE_TILE * CHANGE_TILE; y < box.bottom; y += CHANGE_TILE)
    for (int x = box.left / CHANGE_TILE * CHANGE_TILE; x < box.right; x += CHANGE_TILE)
      surface->reductions->changed_at[change_tile(surface, x, y)] = now;
}

bool surface_changed_since(const Surface *surface, Box box, uint64_t time) {
  for (int y = box.top / CHANGE_TILE * CHANGE_TILE; y < box.bottom; y += CHANGE_TILE)
    for (int x = box.left / CHANGE_TILE * CHANGE_TILE; x < box.right; x += CHANGE_TILE)
      if (surface->reductions->changed_at[change_tile(surface, x, y)] >= time) return true;
  return false;
}

/* For WIDEST_VECTOR columns, in a form that compilers vectorise. */
static void map_block(Surface *surface, int left, int top) {
  uint32_t ink[WIDEST_VECTOR] = {0}, gaps[WIDEST_VECTOR] = {0}, bit = 1;
  for (int y = top; y < surface->height && bit; y++, bit <<= 1) {
    const uint32_t *pixels = surface_pixels(surface, y) + left;
    for (int i = 0; i < WIDEST_VECTOR; i++) {
      ink[i] |= pixels[i] ? bit : 0;
      gaps[i] |= pixels[i] >> 24 == 255 ? 0 : bit;
    }
  }
  OpacityTile *tiles = opacity_row(surface, top) + left / OPACITY_WIDTH;
  for (int i = 0; i < min_int(WIDEST_VECTOR, surface->width - left); i++) {
    tiles[i / OPACITY_WIDTH].ink |= ink[i];
    tiles[i / OPACITY_WIDTH].gaps |= gaps[i];
  }
}

RARE static void map_opacity(Surface *surface) {
  size_t rows = surface->height / OPACITY_HEIGHT + 1;
  surface->opacity = calloc(rows * opacity_columns(surface), sizeof(OpacityTile));
  for (int top = 0; surface->opacity && top < surface->height; top += OPACITY_HEIGHT)
    for (int left = 0; left < surface->width; left += WIDEST_VECTOR) map_block(surface, left, top);
}

bool surface_note_use(Surface *surface, int pixels) {
  if (surface->opacity) return true;
  surface->times_drawn = min_int(surface->times_drawn + 1, USES_BEFORE_MAPPING);
  surface->pixels_drawn += pixels;
  if (surface->times_drawn == USES_BEFORE_MAPPING &&
      surface->pixels_drawn >= (int64_t)2 * surface->width * surface->height)
    map_opacity(surface);
  return surface->opacity != NULL;
}

const uint32_t *surface_row_pairs(Surface *surface) {
  if (surface->row_pairs || !surface->opacity || surface_size(surface) > LARGEST_PAIRED)
    return surface->row_pairs;
  uint32_t *row_pairs = surface->row_pairs = malloc(2 * surface_size(surface));
  const uint32_t *upper = surface_pixels(surface, 0), *lower = surface_pixels(surface, 1);
  for (size_t i = 0, count = surface_size(surface) / sizeof *upper; row_pairs && i < count; i++) {
    row_pairs[2 * i] = upper[i];
    row_pairs[2 * i + 1] = lower[i];
  }
  return row_pairs;
}
