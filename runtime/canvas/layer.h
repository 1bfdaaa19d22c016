/* A temporary picture of a part of the device, for shadows, filters and clips. */
#pragma once
#include "canvas/filter.h"
#include "raster/target.h"

typedef struct {
  Target target;
  Box box;       /* where it lies on the device */
  int shrinkage; /* device pixels to each of its own, along a side */
} Layer;

/* False if the box is empty, or if memory ran out, which `owner` is told. */
bool layer_open(Layer *layer, Target *owner, Box box, SurfaceFormat format);

/* A drawing to put on a layer: moved by `shift`, and blurred if `deviation` is above 0. */
typedef struct {
  const Shape *shape;
  Brush brush;
  Point shift;
  double deviation;
} LayerDrawing;

/* Opens a layer that holds the drawing. After a wide blur it is shrunken, and only to be read. */
bool layer_open_with(Layer *layer, Target *owner, Box box, SurfaceFormat format,
                     const LayerDrawing *drawing);

/* Tells `owner` if anything failed on the way. */
void layer_close(Layer *layer, Target *owner);

/* The layer as something to draw, until it is drawn on or closed. */
Shape layer_image(Layer *layer);
PlacedMask layer_mask(Layer *layer);

/* How many pixels a blur spreads. */
int blur_reach(double deviation);

/* Draws the shadow of a shape onto a target whose origin is whole. The brush gives the shape's own
 * alpha, and the shadow's blend and clip. */
void shadow_draw(Target *target, const Shadow *shadow, const Shape *shape, const Brush *brush);
