/* Drawing and measuring text, as the standard's CanvasText says. */
#pragma once
#include "canvas/canvas.h"
#include "canvas/typesetter.h"

/* Distances from the anchor that textAlign and textBaseline choose, with the standard's signs. */
typedef struct {
  double width;
  double actual_left, actual_right, actual_ascent, actual_descent;
  double font_ascent, font_descent, em_ascent, em_descent;
  double hanging, alphabetic, ideographic;
} TextMetrics;

/* The text is at most TEXT_MAX_BYTES long. */
TextMetrics canvas_measure_text(Canvas *canvas, Typesetter *typesetter, Bytes text);

/* `at` is finite; `max_width` is above 0, and may be infinite. */
void canvas_draw_text(Canvas *canvas, Typesetter *typesetter, Bytes text, Point at,
                      double max_width, bool is_stroked);
