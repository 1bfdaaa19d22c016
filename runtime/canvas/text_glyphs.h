/* The glyphs of a typesetter's layout as pixels: cached masks, outlines or colour pictures. */
#pragma once
#include "canvas/canvas.h"
#include "canvas/typesetter.h"

typedef struct {
  Canvas *canvas;
  Typesetter *typesetter;
  Matrix to_device; /* from user space, moved to the start of the baseline */
  double squeeze;   /* for maxWidth: narrows the glyphs, but not the pen */
  const Pen *pen;   /* NULL to fill */
} GlyphJob;

void glyphs_draw(const GlyphJob *job);

/* Of the ink, in the layout's own space. */
Bounds glyphs_bounds(Canvas *canvas, Typesetter *typesetter);
