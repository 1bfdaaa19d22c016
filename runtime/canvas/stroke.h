/* A path as the polygon that a pen sweeps along it. */
#pragma once
#include "canvas/dash.h"

/* Adds to the polygon, for the nonzero rule. Returns why it failed, or NULL. */
const char *stroke_outline(Polygon *polygon, const Path *path, const StrokeJob *job);

void stroke_buffers_free(StrokeBuffers *buffers);
