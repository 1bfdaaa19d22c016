/* A path flattened: as the polygon that fills it, or as the lines that it runs along. */
#pragma once
#include "canvas/path.h"
#include "raster/shape.h"

/* Adds to the polygon. It is right only inside `precision->visible`. */
void fill_outline(Polygon *polygon, const Path *path, const Matrix *transform,
                  const Precision *precision);

/* Likewise, but each contour is open: that of a closed subpath ends where it starts. */
void fill_centre_lines(Polygon *lines, const Path *path, const Matrix *transform,
                       const Precision *precision);
