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

/* A wide blur has no use for detail, so it works on a picture this many times smaller. */
static int shrinkage_for(double deviation) {
  const double least_deviation_left = 3.5;
  int shrinkage = 1;
  while (min_double(deviation, MOST_DEVIATION) >= 2 * shrinkage * least_deviation_left)
    shrinkage *= 2;
  return shrinkage;
}

/* The box whose three passes have the variance of the Gaussian, on the smaller picture. */
static BlurBox box_for(double deviation) {
  int shrinkage = shrinkage_for(deviation);
  deviation = min_double(deviation, MOST_DEVIATION) / shrinkage;
  /* Shrinking and enlarging blur a little too. */
  double variance = (deviation * deviation - (shrinkage > 1 ? 0.25 : 0)) / 3;
  double r = floor((sqrt(12 * variance + 1) - 1) / 2);
  double edge = (2 * r + 1) * (variance - r * (r + 1) / 3) / (2 * ((r + 1) * (r + 1) - variance));
  return (BlurBox){(int)r, (float)edge};
}

int blur_reach(double deviation) {
  return deviation > 0 ? 3 * (box_for(deviation).radius + 1) * shrinkage_for(deviation) : 0;
}

/* Returns a reference to the layer's pixels, shrunk and blurred. What shrinking drops at the right
 * and the bottom lies at the far end of the blur's reach. NULL if memory ran out. */
static Surface *blurred(Layer *layer, double deviation) {
  Raster *raster = layer->target.raster;
  Surface *picture = surface_retain(target_edit(&layer->target));
  for (int left = shrinkage_for(deviation); picture && left > 1; left /= 2) {
    Surface *half =
        surface_from_pool(&raster->pool, picture->width / 2, picture->height / 2, picture->format);
    if (half) raster->kernels->halve(half, picture);
    surface_release(picture);
    picture = half;
  }
  if (picture && (deviation <= 0 || raster->kernels->blur(picture, box_for(deviation))))
    return picture;
  surface_release(picture);
  layer->target.failed = true;
  return NULL;
}

static void draw_enlarged(Target *target, Surface *picture, const Layer *layer, int factor,
                          const Brush *brush) {
  Bounds place = bounds_of_rect(layer->box.left, layer->box.top, picture->width * factor,
                                picture->height * factor);
  if (bounds_is_empty(place)) return;
  Shape image =
      shape_image(picture, bounds_of_box(surface_box(picture)), place, &MATRIX_IDENTITY, true);
  target_draw(target, &image, brush);
}

void layer_blur(Layer *layer, double deviation) {
  Surface *picture = blurred(layer, deviation);
  if (picture && shrinkage_for(deviation) > 1) {
    Shape whole = shape_rect(bounds_of_box(layer->box));
    target_draw(&layer->target, &whole,
                &(Brush){.color = COLOR_BLACK, .alpha = 1, .blend = BLEND_DESTINATION_OUT});
    draw_enlarged(&layer->target, picture, layer, shrinkage_for(deviation), &(Brush){.alpha = 1});
  }
  surface_release(picture);
}

/* Only colour pixels can be enlarged, so a shrunken mask is painted first. */
static void paint_through(Target *target, Surface *mask, const Layer *layer, int factor,
                          const Brush *brush) {
  PlacedMask placed =
      factor == 1 ? (PlacedMask){mask, layer->box.left, layer->box.top} : (PlacedMask){mask};
  Shape cover = shape_masks(&placed, 1);
  Layer painted;
  if (factor == 1) {
    target_draw(target, &cover, brush);
  } else if (layer_open(&painted, target, surface_box(mask), SURFACE_COLOR)) {
    target_draw(&painted.target, &cover, &(Brush){.color = brush->color, .alpha = 1});
    draw_enlarged(target, target_read(&painted.target), layer, factor, brush);
    layer_close(&painted, target);
  }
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
  Surface *mask = blurred(&layer, shadow->deviation);
  Brush tint = {
      .color = shadow->color, .alpha = brush->alpha, .blend = brush->blend, .clip = brush->clip};
  if (mask) paint_through(target, mask, &layer, shrinkage_for(shadow->deviation), &tint);
  surface_release(mask);
  layer_close(&layer, target);
}
