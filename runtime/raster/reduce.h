/* Averaged, smaller copies of parts of an image, for drawing it far below its size. */
#pragma once
#include "raster/surface.h"

/* `part` of the surface, averaged down to width x height. The surface owns the result until it
 * changes or is reduced again. NULL when out of memory. */
Surface *surface_reduced(Surface *surface, Box part, int width, int height);
