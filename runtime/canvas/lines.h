/* Strokes of separate straight lines, which need no outline. */
#pragma once
#include "canvas/canvas.h"

/* Strokes the path if it is one narrow line, or a mass of hairlines. Otherwise gives false. */
bool lines_stroke(Canvas *canvas, const Path *path, const Matrix *to_device);
