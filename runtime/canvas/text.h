/* Drawing and measuring text, as the standard's CanvasText says. */
#pragma once
#include "canvas/canvas.h"
#include "text/layout.h"

/* A game's fonts, and all that is cached from them. All zero, but for `set.fonts`, to start with.
 * It must stay at one address. */
typedef struct {
  FontSet set;
  ParsedFonts parsed;
  FontCache fonts;
  Layout layout; /* of the last text */
  Memo outlines, images;
  ARRAY(PlacedMask) kept; /* owns all that `images` points to */
  size_t kept_bytes;
  ARRAY(PlacedMask) masks; /* of the last text */
} Typesetter;

void typesetter_release(Typesetter *typesetter);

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
