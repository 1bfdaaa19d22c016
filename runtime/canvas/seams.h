/* Coverage is signed area, so two contours that meet inside a pixel and wind opposite ways would
 * cancel there and leave a gap, as the mirrored halves of a shape do. */
#pragma once
#include "raster/shape.h"

/* Makes all contours wind one way, if straight lines show that no two opposite ones overlap. By the
 * nonzero rule, that fills the same points. */
void seams_close(Polygon *polygon);
