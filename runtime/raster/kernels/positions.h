/* Where pixels lie in the coordinates of their paint. */
#pragma once
#include "raster/command.h"
#include "raster/kernels/channels.h"

typedef struct {
  Floats u, v;
} Positions;

/* x and y count from the command's first pixel. */
INLINE Positions positions_at(const Mapping *mapping, int x, int y) {
  Floats columns = counting_from(x);
  return (Positions){columns * mapping->u_by_x + (mapping->u + (float)y * mapping->u_by_y),
                     columns * mapping->v_by_x + (mapping->v + (float)y * mapping->v_by_y)};
}
