#include "raster/encode.h"

#include <string.h>

#include "raster/hairlines.h"

enum { ARENA_ALIGNMENT = 8 };

static size_t paint_size(const PlacedPaint *placed) {
  return sizeof(EncodedPaint) + placed->stop_count * sizeof(Ramp);
}

size_t encode_size(const Shape *shape, const Brush *brush, const SweepLine *sweep) {
  size_t size = sizeof(PlacedMask) + sizeof(SoftBorder) + (size_t)4 * ARENA_ALIGNMENT;
  if (brush->paint) size += paint_size(brush->paint);
  if (shape->kind == SHAPE_POLYGON)
    size += sweep->list.edges.count * sizeof(Edge) + sweep->runs.count * sizeof(EdgeRun);
  if (shape->kind == SHAPE_HAIRLINES) size += hairlines_size(shape);
  if (shape->kind == SHAPE_MASKS) size += shape->masks.count * sizeof(MaskPart);
  return size;
}

static void *arena_take(Batch *batch, size_t size) {
  void *start = batch->arena + batch->arena_used;
  batch->arena_used += (size + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
  return start;
}

static void *arena_copy(Batch *batch, const void *data, size_t size) {
  return memcpy(arena_take(batch, size), data, size);
}

static void retain_in_batch(Batch *batch, Surface *surface) {
  if (surface->retaining_batch == batch->serial) return;
  surface->retaining_batch = batch->serial;
  batch->retained[batch->retained_count++] = surface_retain(surface);
  /* A source with an opacity map outlasts the batch, so the batch is not what holds its memory. */
  if (!surface->opacity) batch->retained_size += surface_size(surface);
}

/* What overflows becomes an infinity, and the kernels clamp whatever they index with. */
static Mapping mapping_from(const Matrix *m, Point first) {
  return (Mapping){(float)first.x, (float)m->a, (float)m->c,
                   (float)first.y, (float)m->b, (float)m->d};
}

static FloatRect to_float_rect(Bounds b) {
  return (FloatRect){(float)b.left, (float)b.top, (float)b.right, (float)b.bottom};
}

static FloatRect rect_in_box(Bounds bounds, Point origin, Box box) {
  return to_float_rect(
      bounds_intersect(bounds_moved(bounds, -origin.x, -origin.y), bounds_of_box(box)));
}

static Point first_centre(Box box, Point origin) {
  return (Point){box.left + origin.x + 0.5, box.top + origin.y + 0.5};
}

/* Rounds an unscaled image's position to the kernels' fixed point, so that its steps are exact. */
static float sample_position(double position, bool is_unscaled, bool smooth) {
  const double tie_bias = 1.0 / 1024;
  const int lift = 1 << 20; /* above any position, so that a cast rounds down */
  if (!is_unscaled) return (float)(smooth ? position : position - tie_bias);
  if (!smooth) return (float)((int)(position + (lift - tie_bias)) - lift) + 0.5F;
  return (float)((int)(position * TEXEL_STEPS + (lift * TEXEL_STEPS + 0.5)) - lift * TEXEL_STEPS) /
         TEXEL_STEPS;
}

static bool is_texel_centre(float position) { return position - 0.5F == (float)(int)position; }

/* Sets `*smooth` to false where smoothing would change nothing. */
static Mapping sampling(const Matrix *m, Point first, bool *smooth) {
  Mapping mapping = mapping_from(m, first);
  bool is_near = matrix_is_upright(m) && fabs(first.x) + fabs(first.y) < 1e6;
  bool unscaled_x = is_near && fabsf(mapping.u_by_x) == 1,
       unscaled_y = is_near && fabsf(mapping.v_by_y) == 1;
  mapping.u = sample_position(first.x, unscaled_x, *smooth);
  mapping.v = sample_position(first.y, unscaled_y, *smooth);
  if (unscaled_x && unscaled_y && is_texel_centre(mapping.u) && is_texel_centre(mapping.v))
    *smooth = false;
  return mapping;
}

RARE static const SoftBorder *encode_soft_border(Batch *batch, const Shape *shape, Box readable) {
  SoftBorder *border = arena_take(batch, sizeof *border);
  Bounds source = shape->image.source;
  *border = (SoftBorder){to_float_rect(source), ink_bounds_of(shape->image.surface, readable),
                         shape->image.smooth ? surface_row_pairs(shape->image.surface) : NULL};
  if (!bounds_are_whole(source)) border->ink.margin -= 1; /* it cuts into the pixels at its edge */
  return border;
}

static void encode_image(Batch *batch, ImageCommand *image, const Shape *shape, Box box,
                         Point origin) {
  const Matrix *m = &shape->image.to_source;
  Box readable = shape->image.readable;
  retain_in_batch(batch, shape->image.surface);
  image->surface = shape->image.surface;
  image->smooth = shape->image.smooth;
  image->is_inset = shape->image.is_inset;

  image->has_opacity = surface_note_use(shape->image.surface, box_width(box) * box_height(box));
  image->mapping = sampling(m, matrix_apply(m, first_centre(box, origin)), &image->smooth);
  image->soft_border = shape->image.soft_border ? encode_soft_border(batch, shape, readable) : NULL;
  image->first_column = (int16_t)readable.left;
  image->first_row = (int16_t)readable.top;
  image->last_column = (int16_t)(readable.right - 1);
  image->last_row = (int16_t)(readable.bottom - 1);
}

/* Far from the origin a float is too coarse, so a repeating pattern starts in its first tile. */
static double pattern_start(double position, int size, bool repeats) {
  return repeats ? position - floor(position / size) * size : position;
}

RARE static const EncodedPaint *encode_paint(Batch *batch, const PlacedPaint *placed, Point first) {
  EncodedPaint *data = arena_take(batch, paint_size(placed));
  data->placed = *placed;
  data->placed.stops = NULL;
  data->is_moved_pattern = false;
  Point start = matrix_apply(&placed->from_device, first);
  if (placed->kind == PAINT_PATTERN) {
    Surface *tile = placed->pattern.surface;
    retain_in_batch(batch, tile);
    start.x = clamp(pattern_start(start.x, tile->width, placed->pattern.repeat_x), -5e5, 5e5);
    start.y = clamp(pattern_start(start.y, tile->height, placed->pattern.repeat_y), -5e5, 5e5);
    data->mapping = sampling(&placed->from_device, start, &data->placed.pattern.smooth);
    data->is_moved_pattern = placed->pattern.repeat_x && placed->pattern.repeat_y &&
                             tile->width >= WIDEST_VECTOR &&
                             matrix_is_upright(&placed->from_device) && data->mapping.u_by_x == 1 &&
                             data->mapping.v_by_y == 1 && start.x >= 0 && start.y >= 0;
    return data;
  }
  data->mapping = mapping_from(&placed->from_device, start);
  for (int i = 0; i < placed->stop_count; i++) {
    ColorStop from = placed->stops[i], to = placed->stops[min_int(i + 1, placed->stop_count - 1)];
    float length = to.offset - from.offset;
    data->ramps[i] = (Ramp){from.offset, length > 1e-20F ? 1 / length : 0, from.color, to.color};
  }
  return data;
}

RARE static void encode_masks(Batch *batch, Command *command, const Shape *shape, Point origin) {
  Box shift = box_rounded((Bounds){-origin.x, -origin.y}), box = command->box;
  MaskPart *parts = arena_take(batch, shape->masks.count * sizeof *parts);
  int count = 0;
  for (int i = 0; i < shape->masks.count; i++) {
    PlacedMask mask = shape->masks.items[i];
    Box whole = box_moved(surface_box(mask.surface), mask.x + shift.left, mask.y + shift.top);
    Box part = box_intersect(whole, box);
    if (box_is_empty(part)) continue;
    retain_in_batch(batch, mask.surface);
    parts[count++] =
        (MaskPart){surface_row(mask.surface, part.top - whole.top) + (part.left - whole.left),
                   (int32_t)mask.surface->stride,
                   (int16_t)part.left,
                   (int16_t)part.top,
                   (int16_t)part.right,
                   (int16_t)part.bottom};
  }
  command->masks.parts = parts;
  command->masks.count = count;
}

static void encode_shape(Batch *batch, Command *command, const Shape *shape, const SweepLine *sweep,
                         Point origin) {
  Box box = command->box;
  switch (shape->kind) {
  case SHAPE_RECT: command->rect = rect_in_box(shape->bounds, origin, box); break;
  case SHAPE_FRAME:
    command->rect = rect_in_box(shape->bounds, origin, box);
    command->hole = rect_in_box(shape->hole, origin, box);
    break;
  case SHAPE_RING:
    command->ring.x = (float)(shape->ring.centre.x - origin.x);
    command->ring.y = (float)(shape->ring.centre.y - origin.y);
    command->ring.outer = (float)shape->ring.outer;
    command->ring.inner = (float)shape->ring.inner;
    break;
  case SHAPE_LINE:
    command->line = (LineCommand){(float)(shape->line.centre.x - origin.x - 0.5),
                                  (float)(shape->line.centre.y - origin.y - 0.5),
                                  (float)shape->line.along.x,
                                  (float)shape->line.along.y,
                                  (float)shape->line.half_length,
                                  (float)shape->line.radius};
    break;
  case SHAPE_HAIRLINES:
    command->hairlines =
        hairlines_encode(arena_take(batch, hairlines_size(shape)), shape, origin, box);
    break;
  case SHAPE_POLYGON:
    command->polygon.edges =
        arena_copy(batch, sweep->list.edges.items, sweep->list.edges.count * sizeof(Edge));
    command->polygon.runs =
        arena_copy(batch, sweep->runs.items, sweep->runs.count * sizeof(EdgeRun));
    command->polygon.run_count = sweep->runs.count;
    command->polygon.is_sampled = sweep->is_too_dense;
    command->polygon.rule = shape->polygon.rule;
    break;
  case SHAPE_MASKS: encode_masks(batch, command, shape, origin); break;
  case SHAPE_IMAGE: encode_image(batch, &command->image, shape, box, origin); break;
  }
}

void encode_command(Batch *batch, const Shape *shape, const Brush *brush, const SweepLine *sweep,
                    Point origin, Box box) {
  Command *command = &batch->commands[batch->count];
  bool is_image = shape->kind == SHAPE_IMAGE;
  float full_alpha = is_image || brush->paint ? 255 : (float)(brush->color >> 24);
  command->box = box;
  command->shape = (uint8_t)shape->kind;
  bool erases = brush->blend == BLEND_DESTINATION_OUT && !is_image && !brush->paint;
  command->blend = (uint8_t)(erases ? BLEND_SOURCE_OVER : brush->blend);
  command->alpha = (uint8_t)(full_alpha * brush->alpha + 0.5F);
  command->color = erases ? 0 : brush->color | COLOR_BLACK;
  command->paint = NULL;
  command->clip = NULL;
  if (brush->paint && !is_image)
    command->paint = encode_paint(batch, brush->paint, first_centre(box, origin));
  if (brush->clip && brush->clip->mask.surface) {
    command->clip = arena_copy(batch, &brush->clip->mask, sizeof(PlacedMask));
    retain_in_batch(batch, command->clip->surface);
  }
  encode_shape(batch, command, shape, sweep, origin);
}
