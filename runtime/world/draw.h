/* Drawing a world, under a canvas's current state, which is left as it was. */
#pragma once
#include "world/world.h"

typedef struct {
  int group; /* or ANY_GROUP */
  int lowest_layer, highest_layer;
  bool sorts_by_y;
  bool shows_shapes;
} DrawOptions;

void world_draw(World *world, Canvas *canvas, const DrawOptions *options);
