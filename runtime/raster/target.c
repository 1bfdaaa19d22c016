#include "raster/target.h"

#include "os/os.h"
#include "raster/encode.h"
#include "raster/snapshot.h"
#include "raster/workers.h"

/* Costs are counted in pixels. */
enum {
  COMMAND_COST = 200,
  EDGE_COST = 100,
  SHADER_COST = 16, /* for each pixel */
  WORTH_SHARING = 200000,
  EARLY_START_COUNT = 32, /* fewer commands than this do better when each band takes them at once */
  IDLE_CHECK_PERIOD = 8,
  CHEAP_TO_COPY = 128 << 10, /* bytes */
  BATCH_MEMORY = 32 << 20,
};

bool target_init(Target *target, Raster *raster, int width, int height, SurfaceFormat format) {
  *target = (Target){.raster = raster,
                     .surface = surface_from_pool(&raster->pool, width, height, format)};
  return target->surface != NULL;
}

static void finish_queue(Raster *raster) {
  if (!raster->queued) return;
  Batch **batches = NULL;
  double start = clock_seconds();
  int count = workers_finish(raster->workers, &batches);
  raster->queued->seconds_waited += clock_seconds() - start;
  while (count > 0) raster_return_batch(raster, batches[--count]);
  raster->queued = NULL;
}

RARE static void send_open_batch(Target *target) {
  Raster *raster = target->raster;
  Batch *batch = target->open;
  if (!batch) return;
  target->open = NULL;
  if (raster->queued != target) {
    if (batch->cost < WORTH_SHARING || target->surface->height <= BAND_HEIGHT) {
      workers_draw_here(raster->workers, batch, target->surface);
      raster_return_batch(raster, batch);
      return;
    }
    finish_queue(raster);
    raster->queued = target;
  }
  if (!workers_enqueue(raster->workers, batch, target->surface)) finish_queue(raster);
}

RARE static void abandon_drawings(Target *target) {
  Raster *raster = target->raster;
  if (raster->queued == target) workers_abandon(raster->workers);
  if (target->open) raster_return_batch(raster, target->open);
  target->open = NULL;
}

void target_release(Target *target) {
  if (!target->surface) return;
  Raster *raster = target->raster;
  abandon_drawings(target);
  if (raster->queued == target) finish_queue(raster);
  if (raster->recording[target->slot] == target) raster->recording[target->slot] = NULL;
  surface_release(target->surface);
  target->surface = NULL;
}

bool target_resize(Target *target, int width, int height) {
  Surface *surface =
      surface_from_pool(&target->raster->pool, width, height, target->surface->format);
  if (!surface) return false;
  target_release(target);
  target->surface = surface;
  target->version++;
  return true;
}

bool target_fit(Target *target, Raster *raster, int width, int height) {
  if (!target->surface) return target_init(target, raster, width, height, SURFACE_COLOR);
  return (target->surface->width == width && target->surface->height == height) ||
         target_resize(target, width, height);
}

Surface *target_read(Target *target) {
  send_open_batch(target);
  if (target->raster->queued == target) finish_queue(target->raster);
  return target->surface;
}

static bool batch_reads(const Batch *batch, const Surface *surface) {
  for (int i = 0; batch && i < batch->retained_count; i++)
    if (batch->retained[i] == surface) return true;
  return false;
}

void raster_finish_reading(Raster *raster, const Surface *surface) {
  for (int i = 0; i < RASTER_OPEN_TARGETS && surface->references > 1; i++)
    if (raster->recording[i] && batch_reads(raster->recording[i]->open, surface))
      send_open_batch(raster->recording[i]);
  if (surface->references > 1) finish_queue(raster);
}

/* Copy on write, which a large surface avoids: drawings that read it are finished, as they must be
 * sooner or later, and snapshots keep just what changes. */
static bool own_surface(Target *target, Box changed, bool keep_pixels) {
  Surface *shared = target->surface;
  target->version++;
  if (surface_size(shared) > CHEAP_TO_COPY) raster_finish_reading(target->raster, shared);
  if (shared->references == 1 ||
      (surface_size(shared) > CHEAP_TO_COPY && snapshots_preserve(shared, changed))) {
    surface_will_change(shared);
    return true;
  }
  SurfacePool *pool = &target->raster->pool;
  Surface *own = keep_pixels
                     ? surface_duplicate(pool, shared)
                     : surface_from_pool(pool, shared->width, shared->height, shared->format);
  if (!own) return false;
  surface_release(shared);
  target->surface = own;
  return true;
}

Surface *target_edit(Target *target, Box box) {
  target_read(target);
  if (!own_surface(target, box, true)) return NULL;
  surface_mark_changed(target->surface, box);
  return target->surface;
}

/* Bounds the memory that thousands of small canvases hold in open batches. */
static void take_slot(Target *target) {
  Raster *raster = target->raster;
  if (raster->recording[target->slot] == target) return;
  for (int i = 0; i < RASTER_OPEN_TARGETS; i++) {
    target->slot = raster->next_slot = (raster->next_slot + 1) % RASTER_OPEN_TARGETS;
    if (!raster->recording[target->slot]) break;
  }
  if (raster->recording[target->slot]) send_open_batch(raster->recording[target->slot]);
  raster->recording[target->slot] = target;
}

/* Most of the first drawing over a canvas would otherwise be page faults. Blending reads a page
 * before it writes it, which takes two of them, and the second interrupts every other thread. */
static void map_pages(Surface *surface, bool keep_pixels) {
  enum { PAGE = 4096, WORTH_HUGE_PAGES = 16 << 20 };
  size_t size = surface_size(surface);
  if (size > WORTH_HUGE_PAGES) os_prefer_huge_pages(surface->bytes, size);
  for (size_t at = 0; keep_pixels && size <= WORTH_HUGE_PAGES && at < size; at += PAGE)
    __atomic_fetch_or(surface->bytes + at, 0, __ATOMIC_SEQ_CST); /* a write that changes nothing */
}

RARE static bool open_batch(Target *target, size_t arena_size, Box box, bool keep_pixels) {
  send_open_batch(target);
  if (!own_surface(target, box, keep_pixels)) return false;
  Surface *surface = target->surface;
  if (!surface->is_mapped && target->raster->queued != target &&
      box_width(box) * box_height(box) > surface->width * surface->height / 2) {
    surface->is_mapped = true;
    map_pages(surface, keep_pixels);
  }
  take_slot(target);
  target->open = raster_take_batch(target->raster, arena_size);
  return target->open != NULL;
}

/* For a drawing whose box is the whole target. */
static bool hides_everything(const Target *target, const Shape *shape, const Brush *brush) {
  if (brush->clip && brush->clip->mask.surface) return false;
  if (brush->blend == BLEND_COPY) return true;
  Bounds whole =
      bounds_moved(bounds_of_box(surface_box(target->surface)), target->origin.x, target->origin.y);
  return shape->kind == SHAPE_RECT && bounds_contain(shape->bounds, whole) && !brush->paint &&
         brush->color >= COLOR_BLACK && brush->alpha == 1 &&
         (brush->blend == BLEND_SOURCE_OVER || brush->blend == BLEND_DESTINATION_OUT);
}

static bool is_ready_to_send(const Target *target, const Batch *batch) {
  if (batch->count == BATCH_CAPACITY || batch->retained_count >= MOST_RETAINED ||
      batch->retained_size > BATCH_MEMORY)
    return true;
  return batch->count >= EARLY_START_COUNT && batch->count % IDLE_CHECK_PERIOD == 0 &&
         batch->cost >= WORTH_SHARING && workers_are_idle(target->raster->workers);
}

/* A worker read this memory last, and taking it back from another core's cache is slow. */
static void prefetch_for_writing(const Batch *batch) {
  const int distance = 16;
  if (batch->count + 2 * distance >= BATCH_CAPACITY) return;
  const char *command = (const char *)&batch->commands[batch->count + distance];
  __builtin_prefetch(command, 1);
  __builtin_prefetch(command + CACHE_LINE, 1);
  __builtin_prefetch(&batch->tops[batch->count + 2 * distance], 1);
  __builtin_prefetch(&batch->bottoms[batch->count + 2 * distance], 1);
}

HOT_PATH static void record(Target *target, const Shape *shape, const Brush *brush) {
  Box whole = surface_box(target->surface);
  Box box = encode_box(shape, target->origin, brush->clip ? brush->clip->box : whole);
  if (box_is_empty(box)) return;
  SweepLine *sweep = &target->raster->sweep;
  if (shape->kind == SHAPE_POLYGON) {
    bool is_swept = sweep_polygon(sweep, shape, target->origin, box);
    target->failed |= !is_swept;
    if (!is_swept || sweep->runs.count == 0) return;
  }

  bool covers = box_equal(box, whole) && hides_everything(target, shape, brush);
  if (covers) abandon_drawings(target);
  size_t size = encode_size(shape, brush, sweep);
  Batch *batch = target->open;
  if (!batch || target->surface->undo_log || size > batch->arena_size - batch->arena_used) {
    if (!open_batch(target, size, box, !covers)) {
      target->failed = true;
      return;
    }
    batch = target->open;
  }

  encode_command(batch, shape, brush, sweep, target->origin, box);
  if (target->surface->reductions) surface_mark_changed(target->surface, box);
  prefetch_for_writing(batch);
  batch->tops[batch->count] = box.top;
  batch->bottoms[batch->count] = box.bottom;
  batch->count++;
  batch->cost += COMMAND_COST + (int64_t)box_width(box) * box_height(box);
  if (shape->kind == SHAPE_POLYGON) batch->cost += (int64_t)sweep->list.edges.count * EDGE_COST;
  if (shape->kind == SHAPE_HAIRLINES)
    batch->cost += (int64_t)shape->hairlines.lines->points.count * EDGE_COST;
  if (shape->kind == SHAPE_MASKS) batch->cost += (int64_t)shape->masks.count * COMMAND_COST;
  if (brush->paint && brush->paint->shader)
    batch->cost += (int64_t)box_width(box) * box_height(box) * SHADER_COST;
  target->raster->commands_recorded++;
  if (is_ready_to_send(target, batch)) send_open_batch(target);
}

void target_draw(Target *target, const Shape *shape, const Brush *brush) {
  if (shape->kind == SHAPE_MASKS && shape->masks.count > MASKS_A_COMMAND) {
    for (int i = 0; i < shape->masks.count; i += MASKS_A_COMMAND) {
      Shape some =
          shape_masks(&shape->masks.items[i], min_int(shape->masks.count - i, MASKS_A_COMMAND));
      record(target, &some, brush);
    }
  } else {
    record(target, shape, brush);
  }
}
