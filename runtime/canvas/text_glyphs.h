/* The glyphs of a typesetter's layout as pixels: cached masks, outlines or colour pictures. */
#pragma once
#include "canvas/text.h"

typedef struct {
  Canvas *canvas;
  Typesetter *typesetter;
  Matrix to_device; /* from user space, moved to the start of the baseline */
  double squeeze;   /* narrows the glyphs, but not the pen */
  const Pen *pen;   /* NULL to fill */
} GlyphJob;

void glyphs_draw(const GlyphJob *job);

/* Of the ink, in the layout's own space. */
Bounds glyphs_bounds(Canvas *canvas, Typesetter *typesetter);

void glyph_images_clear(Typesetter *typesetter);
