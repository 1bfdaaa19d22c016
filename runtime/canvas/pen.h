/* Offsets a polyline by the pen's radius, with joins and caps: first its left side, then that of
 * its reverse. All the parts wind the same way, so that no overlap cancels out. */
#pragma once
#include "canvas/stroker.h"

/* Adds the outline, or for a hairline its centre, to the stroker's polygon. May reorder the
 * vertices. */
void pen_trace(Stroker *stroker, Polyline *line, bool closed);
