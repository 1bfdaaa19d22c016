#include "canvas/layer.h"

/* Browsers stop near here too. */
static const double MOST_DEVIATION = 512;

bool layer_open(Layer *layer, Target *owner, Box box, SurfaceFormat format) {
  if (box_is_empty(box)) return false;
  if (!target_init(&layer->target, owner->raster, box_width(box), box_height(box), format)) {
    owner->failed = true;
    return false;
  }
  layer->box = box;
  layer->target.origin = (Point){box.left, box.top};
  return true;
}

void layer_close(Layer *layer, Target *owner) {
  owner->failed |= layer->target.failed;
  target_release(&layer->target);
}

Shape layer_image(Layer *layer) {
  return shape_whole_image(target_read(&layer->target), layer->box.left, layer->box.top);
}

PlacedMask layer_mask(Layer *layer) {
  return (PlacedMask){target_read(&layer->target), layer->box.left, layer->box.top};
}

/* The box whose three passes have the variance of the Gaussian. */
static BlurBox box_for(double deviation) {
  const double samples_in_a_deviation = 3; /* at the least */
  deviation = min_double(deviation, MOST_DEVIATION);
  int step = 1;
  while (deviation >= 2 * step * samples_in_a_deviation) step *= 2;
  deviation /= step;
  /* Averaging pixels and joining the samples up again blur a little too. */
  double variance = (deviation * deviation - (step > 1 ? 0.25 : 0)) / 3;
  double r = floor((sqrt(12 * variance + 1) - 1) / 2);
  double edge = (2 * r + 1) * (variance - r * (r + 1) / 3) / (2 * ((r + 1) * (r + 1) - variance));
  return (BlurBox){step, (int)r, (float)edge};
}

int blur_reach(double deviation) {
  if (deviation <= 0) return 0;
  BlurBox box = box_for(deviation);
  return 3 * (box.radius + 1) * box.step;
}

void layer_blur(Layer *layer, double deviation) {
  if (deviation <= 0) return;
  Surface *surface = target_edit(&layer->target);
  if (!surface || !layer->target.raster->kernels->blur(surface, box_for(deviation)))
    layer->target.failed = true;
}

/* The sharp shadow of a plain colour is the same shape again. */
static void draw_moved(Target *target, const Shadow *shadow, const Shape *shape,
                       const Brush *brush) {
  Point origin = target->origin;
  target->origin = point_sub(origin, shadow->offset);
  target_draw(target, shape,
              &(Brush){shadow->color, NULL, brush->alpha * (float)(brush->color >> 24) / 255,
                       brush->blend, brush->clip});
  target->origin = origin;
}

void shadow_draw(Target *target, const Shadow *shadow, const Shape *shape, const Brush *brush) {
  if (shadow->deviation == 0 && shape->kind != SHAPE_IMAGE && !brush->shader) {
    draw_moved(target, shadow, shape, brush);
    return;
  }
  Box own = brush->clip ? brush->clip->box : surface_box(target->surface);
  Bounds visible = bounds_moved(bounds_of_box(own), target->origin.x, target->origin.y);
  Bounds cast = bounds_moved(shape->bounds, shadow->offset.x, shadow->offset.y);
  int reach = blur_reach(shadow->deviation);
  Bounds needed = bounds_intersect(bounds_grown(cast, reach), bounds_grown(visible, reach));
  Layer layer;
  if (!layer_open(&layer, target, box_around(needed), SURFACE_MASK)) return;

  layer.target.origin = point_sub(layer.target.origin, shadow->offset);
  target_draw(&layer.target, shape,
              &(Brush){.color = brush->color, .shader = brush->shader, .alpha = 1});
  layer_blur(&layer, shadow->deviation);

  Brush tint = {
      .color = shadow->color, .alpha = brush->alpha, .blend = brush->blend, .clip = brush->clip};
  PlacedMask mask = layer_mask(&layer);
  Shape cover = shape_masks(&mask, 1);
  target_draw(target, &cover, &tint);
  layer_close(&layer, target);
}
