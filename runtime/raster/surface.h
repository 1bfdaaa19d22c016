/* A reference-counted block of pixels. Only the thread that runs Lua may retain or release one.
 *
 * Rows are padded, and so are both ends of the block: a kernel may read and write back a whole
 * vector at any pixel of a row, and read one row too far. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#include "base/geometry.h"
#include "base/inlining.h"

enum {
  CACHE_LINE = 64,
  SURFACE_MAX_SIDE = 32767,
  OPACITY_WIDTH = 4,
  OPACITY_HEIGHT = 32,
  CHANGE_TILE = 64,
  REDUCTION_BUCKETS = 256,
  WIDEST_VECTOR = 16 /* pixels */
};

/* The value is the size of a pixel in bytes. */
typedef enum {
  SURFACE_MASK = 1,  /* alpha alone */
  SURFACE_COLOR = 4, /* 0xAARRGGBB, premultiplied */
} SurfaceFormat;

/* For each row of a tile of an image, a bit for whether any pixel is not clear, or not opaque. */
typedef struct {
  uint32_t ink, gaps;
} OpacityTile;

typedef struct Surface Surface;

/* A scaled-down copy of a part of a surface; see reduce.h. Times are those of Reductions.clock. */
typedef struct Reduction {
  struct Reduction *next; /* in its bucket */
  Box part;
  Surface *surface;
  int block_width, block_height;
  Box fresh; /* what was last brought up to date */
  uint64_t fresh_at;
  uint64_t made_at[]; /* for each block */
} Reduction;

/* A hash table of a surface's copies, and when each of its tiles last changed. */
typedef struct {
  Reduction *buckets[REDUCTION_BUCKETS];
  size_t size;    /* of their pixels */
  uint64_t clock; /* counts changes */
  uint64_t changed_at[];
} Reductions;

/* Keeps a few large freed blocks. Fresh memory costs the system far more than clearing
 * old memory does, and layers come and go in every frame. All zero is an empty pool. */
typedef struct {
  Surface *spare[16];
  size_t size;
  unsigned next;
} SurfacePool;

struct Surface {
  SurfacePool *pool; /* where its memory goes back to, or NULL */
  size_t block_size;
  uint8_t *bytes;
  ptrdiff_t stride; /* in bytes */
  int width, height;
  SurfaceFormat format;
  int references;
  uint64_t retaining_batch; /* the last batch that took a reference */
  bool is_mapped;           /* its memory has been written to, so it has no page faults to come */
  bool is_loaded_image;     /* and not a canvas */
  struct UndoLog *undo_log; /* while it has snapshots */
  Reductions *reductions;   /* or NULL */

  /* Derived from the pixels, and dropped by surface_will_change. */
  OpacityTile *opacity; /* a map of all its tiles, or NULL */
  int times_drawn;
  int64_t pixels_drawn;
  uint32_t *row_pairs; /* see surface_row_pairs; or NULL */
  struct MeasuredPart *inks;
};

Surface *surface_create(int width, int height, SurfaceFormat format); /* clear; NULL: no memory */
Surface *surface_from_pool(SurfacePool *pool, int width, int height,
                           SurfaceFormat format);                   /* likewise */
Surface *surface_duplicate(SurfacePool *pool, const Surface *from); /* NULL: no memory */
void surface_pool_empty(SurfacePool *pool); /* once all its surfaces are released */
void surface_release(Surface *surface);     /* takes NULL too */
void surface_will_change(Surface *surface);

/* The part lies inside its surface, and has room where it goes. */
Surface *surface_copy(const Surface *from, Box part); /* NULL when out of memory */
void surface_paste(Surface *to, int x, int y, const Surface *from, Box part);

/* Gives the surface its `reductions`; false when out of memory. From then on, whoever changes its
 * pixels must mark them. */
bool surface_track_changes(Surface *surface);
void surface_mark_changed(Surface *surface, Box box);
bool surface_changed_since(const Surface *surface, Box box, uint64_t time); /* or at that time */
void reductions_clear(Reductions *reductions);

/* Counts a use as a source. True if there is an opacity map, which is made once the surface,
 * unchanged, has been drawn enough to pay for one. */
bool surface_note_use(Surface *surface, int pixels);

/* Each pixel followed by the one below it, so that one load gives the four of a smoothed sample.
 * NULL unless the surface is small and has an opacity map. */
const uint32_t *surface_row_pairs(Surface *surface);

static inline uint8_t *cache_aligned(void *start) {
  return (uint8_t *)start + (-(uintptr_t)start & (CACHE_LINE - 1));
}

static inline Surface *surface_retain(Surface *surface) {
  if (surface) surface->references++;
  return surface;
}
static inline Box surface_box(const Surface *s) { return (Box){0, 0, s->width, s->height}; }
static inline size_t surface_size(const Surface *s) { return (size_t)s->stride * s->height; }
static inline uint8_t *surface_row(const Surface *s, int y) { return s->bytes + y * s->stride; }
static inline uint32_t *surface_pixels(const Surface *surface, int y) {
  return (uint32_t *)surface_row(surface, y);
}
static inline int opacity_columns(const Surface *surface) {
  return (int)((unsigned)(surface->width + OPACITY_WIDTH - 1) / OPACITY_WIDTH);
}
static inline OpacityTile *opacity_row(const Surface *surface, int y) {
  return surface->opacity + (size_t)y / OPACITY_HEIGHT * opacity_columns(surface);
}
