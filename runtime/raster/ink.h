/* An octagon around what is not clear in a part of an image. A turned sprite need not be sampled
 * outside it, and most sprites have empty corners. */
#pragma once
#include "raster/surface.h"

enum { INK_AXES = 4 }; /* x, y, x + y and x - y */

/* On each axis, a sample finds ink only within `reach` of `middle`. */
typedef struct {
  float middle[INK_AXES], reach[INK_AXES];
  float margin; /* the least distance from there to the part's edge; negative if ink touches it */
} Ink;

/* Measures each part once, for a surface that has proved to last. Until then, ink may be anywhere.
 */
Ink surface_ink(Surface *surface, Box part);
