#include "raster/reduce.h"

#include <string.h>

#include "base/maths.h"
#include "raster/target.h"

enum {
  LARGE_PART = 512, /* pixels along a side */
  ENOUGH_TEXELS = 32,
  EXTRA_MEMORY = 4 << 20,
};

/* ---- The box filter ---- */

typedef float Sums __attribute__((vector_size(16), aligned(4)));

/* How much of source pixel `index` lies between `from` and `to`. */
static float overlap(int index, double from, double to) {
  return (float)(min_double(index + 1, to) - max_double(index, from));
}

static void add_row(float *restrict sums, const uint8_t *restrict bytes, int count, float weight) {
  for (int i = 0; i < count; i++) sums[i] += weight * (float)bytes[i];
}

/* The pixels of the source that go into these of the copy. */
static Box source_of(const Reduction *reduction, Box texels) {
  int columns = box_width(reduction->part), rows = box_height(reduction->part);
  int width = reduction->surface->width, height = reduction->surface->height;
  Box box = {texels.left * columns / width, texels.top * rows / height,
             (texels.right * columns + width - 1) / width,
             (texels.bottom * rows + height - 1) / height};
  return box_moved(box, reduction->part.left, reduction->part.top);
}

/* `sums` has room for a row of the part. */
static void average(const Reduction *reduction, const Surface *source, Box texels, Sums *sums) {
  Box part = reduction->part, read = box_moved(source_of(reduction, texels), -part.left, -part.top);
  Point step = {(double)box_width(part) / reduction->surface->width,
                (double)box_height(part) / reduction->surface->height};
  float scale = (float)(1 / (step.x * step.y));
  for (int y = texels.top; y < texels.bottom; y++) {
    double from = max_double(y * step.y, read.top), to = min_double((y + 1) * step.y, read.bottom);
    memset(sums + read.left, 0, box_width(read) * sizeof *sums);
    for (int i = (int)from; i < to; i++) {
      const uint32_t *row = surface_pixels(source, part.top + i) + part.left;
      add_row((float *)(sums + read.left), (const uint8_t *)(row + read.left), 4 * box_width(read),
              overlap(i, from, to));
    }
    uint8_t *out = (uint8_t *)(surface_pixels(reduction->surface, y) + texels.left);
    for (int x = texels.left; x < texels.right; x++) {
      from = max_double(x * step.x, read.left);
      to = min_double((x + 1) * step.x, read.right);
      Sums sum = {0};
      for (int i = (int)from; i < to; i++) sum += sums[i] * overlap(i, from, to);
      sum = sum * scale + 0.5F;
      for (int channel = 0; channel < 4; channel++) *out++ = (uint8_t)sum[channel];
    }
  }
}

/* ---- Keeping copies, and keeping them up to date ---- */

/* A block of the copy comes from about one tile of the source. */
static int block_side(int reduced, int whole) { return max_int(1, CHANGE_TILE * reduced / whole); }

RARE static Reduction *add_reduction(Surface *source, Reduction **bucket, Box part, int width,
                                     int height) {
  int block_width = block_side(width, box_width(part)),
      block_height = block_side(height, box_height(part));
  size_t blocks = (size_t)(width / block_width + 1) * (height / block_height + 1);
  Reduction *reduction = calloc(1, sizeof *reduction + blocks * sizeof(uint64_t));
  Surface *copy = reduction ? surface_create(width, height, SURFACE_COLOR) : NULL;
  if (!copy) {
    free(reduction);
    return NULL;
  }
  if (source->reductions->size > 3 * surface_size(source) + EXTRA_MEMORY)
    reductions_clear(source->reductions);
  source->reductions->size += copy->block_size;
  *reduction = (Reduction){*bucket, part, copy, block_width, block_height};
  return *bucket = reduction;
}

static Reduction *find_reduction(Surface *source, Box part, int width, int height) {
  if (!source->reductions && !surface_track_changes(source)) return NULL;
  uint32_t key = ((uint32_t)part.left * 4099 + part.top) * 4099 + width * 67U + height;
  Reduction **bucket =
      &source->reductions->buckets[key * 0x9e3779b1U / (UINT32_MAX / REDUCTION_BUCKETS + 1)];
  for (Reduction *kept = *bucket; kept; kept = kept->next)
    if (box_equal(kept->part, part) && kept->surface->width == width &&
        kept->surface->height == height)
      return kept;
  return add_reduction(source, bucket, part, width, height);
}

static Box block_box(const Reduction *reduction, int first_column, int end_column, int row) {
  int width = reduction->block_width, height = reduction->block_height;
  return box_intersect(
      (Box){first_column * width, row * height, end_column * width, (row + 1) * height},
      surface_box(reduction->surface));
}

/* `needed` is in the pixels of the copy. False when out of memory. */
RARE static bool refresh(Raster *raster, const Surface *source, Reduction *reduction, Box needed) {
  int width = reduction->block_width, height = reduction->block_height;
  int end = (needed.right + width - 1) / width;
  uint64_t now = source->reductions->clock + 1;
  Sums *sums = NULL;
  for (int row = needed.top / height; row * height < needed.bottom; row++) {
    uint64_t *made_at =
        reduction->made_at + (ptrdiff_t)row * (reduction->surface->width / width + 1);
    for (int first = needed.left / width, column = first; first < end; first = ++column) {
      while (column < end &&
             surface_changed_since(
                 source, source_of(reduction, block_box(reduction, column, column + 1, row)),
                 made_at[column]))
        column++;
      if (column == first) continue;
      if (!sums) {
        sums = malloc(box_width(reduction->part) * sizeof *sums);
        if (!sums) return false;
        raster_finish_reading(raster, reduction->surface);
        surface_will_change(reduction->surface);
      }
      average(reduction, source, block_box(reduction, first, column, row), sums);
      while (first < column) made_at[first++] = now;
    }
  }
  free(sums);
  reduction->fresh = needed;
  reduction->fresh_at = now;
  return true;
}

static bool is_fresh(const Surface *source, const Reduction *reduction, Box needed) {
  return reduction->fresh_at > source->reductions->clock &&
         box_equal(box_intersect(reduction->fresh, needed), needed);
}

/* ---- Choosing a copy ---- */

/* Source pixels to a device pixel, along each axis of the source. */
static Point shrinkage_of(const Matrix *to_source) {
  return (Point){point_length((Point){to_source->a, to_source->c}),
                 point_length((Point){to_source->b, to_source->d})};
}

/* A whole size is met exactly, which is sharpest, if `may_be_exact`. Others share 8 sizes to each
 * halving, so that a zoom does not make a copy a frame. */
static int reduced_size(int size, double shrinkage, ReduceMode mode, bool may_be_exact) {
  shrinkage = clamp(shrinkage, 1, 2.0 * SURFACE_MAX_SIDE);
  if (mode == REDUCE_BY_HALVES)
    return ((size - 1) >> (31 - __builtin_clz((unsigned)(shrinkage + 1e-6)))) + 1;
  int nearest = round_to_int(size / shrinkage);
  if (may_be_exact && nearest > 0 && fabs(size / shrinkage - nearest) < 1e-6) return nearest;
  double halvings = floor(8 * maths_log2(shrinkage) + 1e-6) / 8;
  return max_int(1, round_to_int(size * maths_pow(2, -halvings)));
}

/* Whether the pixels `from` to `to` can be read from a copy of all `size`. They can if they end on
 * its texels. A large part can do without the texels that it shares with its neighbours, and then a
 * view that scrolls over a large image needs no new copy. */
static bool can_share(int from, int to, int size, int reduced) {
  return (from * reduced % size == 0 && to * reduced % size == 0) ||
         (to - from > LARGE_PART && (to - from) * reduced >= ENOUGH_TEXELS * size);
}

static Reduction *choose_reduction(Surface *source, Box part, Point shrinkage, ReduceMode mode) {
  Box whole = surface_box(source);
  int columns = box_width(part), rows = box_height(part);
  int width = reduced_size(columns, shrinkage.x, mode, true),
      height = reduced_size(rows, shrinkage.y, mode, true);
  if (width == columns && height == rows) return NULL;
  if (!box_equal(part, whole) &&
      (mode == REDUCE_BY_HALVES || max_int(columns, rows) > LARGE_PART)) {
    int whole_width = reduced_size(source->width, shrinkage.x, mode, false),
        whole_height = reduced_size(source->height, shrinkage.y, mode, false);
    if (can_share(part.left, part.right, source->width, whole_width) &&
        can_share(part.top, part.bottom, source->height, whole_height))
      return find_reduction(source, whole, whole_width, whole_height);
  }
  return find_reduction(source, part, width, height);
}

static Matrix source_to_copy(const Reduction *reduction) {
  double x = (double)reduction->surface->width / box_width(reduction->part),
         y = (double)reduction->surface->height / box_height(reduction->part);
  return (Matrix){x, 0, 0, y, -reduction->part.left * x, -reduction->part.top * y};
}

static Bounds scaled_bounds(const Matrix *m, Bounds b) {
  return (Bounds){b.left * m->a + m->e, b.top * m->d + m->f, b.right * m->a + m->e,
                  b.bottom * m->d + m->f};
}

HOT_PATH void reduce_image(Raster *raster, Shape *shape, ReduceMode mode, Bounds visible) {
  Surface *source = shape->image.surface;
  if (!reduce_may_apply(mode, &shape->image.to_source) || !bounds_touch(shape->bounds, visible))
    return;
  Reduction *reduction =
      choose_reduction(source, shape->image.readable, shrinkage_of(&shape->image.to_source), mode);
  if (!reduction) return;

  const double slack = 1e-6;
  Matrix to_copy = source_to_copy(reduction);
  Bounds texels = scaled_bounds(&to_copy, bounds_of_box(shape->image.readable));
  Shape reduced = *shape;
  reduced.image.surface = reduction->surface;
  reduced.image.to_source = matrix_multiply(&to_copy, &shape->image.to_source);
  reduced.image.source = scaled_bounds(&to_copy, shape->image.source);
  reduced.image.readable = (Box){(int)(texels.left + (1 - slack)), (int)(texels.top + (1 - slack)),
                                 (int)(texels.right + slack), (int)(texels.bottom + slack)};
  reduced.image.is_inset =
      !bounds_contain(bounds_grown(bounds_of_box(reduced.image.readable), slack), texels);
  /* A small copy is made whole, so that the next drawing has no blocks to check. */
  bool is_small =
      box_width(reduction->part) * box_height(reduction->part) <= LARGE_PART * LARGE_PART;
  if (is_fresh(source, reduction, reduced.image.readable) ||
      refresh(raster, source, reduction,
              is_small ? surface_box(reduction->surface) : image_needed_box(&reduced, visible)))
    *shape = reduced;
}

void reduce_pattern(Raster *raster, PlacedPaint *paint, ReduceMode mode) {
  Surface *source = paint->pattern.surface;
  if (!reduce_may_apply(mode, &paint->from_device)) return;
  Reduction *reduction =
      choose_reduction(source, surface_box(source), shrinkage_of(&paint->from_device), mode);
  if (!reduction) return;
  Box all = surface_box(reduction->surface);
  if (!is_fresh(source, reduction, all) && !refresh(raster, source, reduction, all)) return;
  Matrix to_copy = source_to_copy(reduction);
  paint->from_device = matrix_multiply(&to_copy, &paint->from_device);
  paint->pattern.surface = reduction->surface;
}
