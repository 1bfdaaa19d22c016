/* The text attributes of a drawing state. */
#pragma once
#include "canvas/font.h"

typedef enum { ALIGN_START, ALIGN_END, ALIGN_LEFT, ALIGN_RIGHT, ALIGN_CENTER } TextAlign;

typedef enum {
  BASELINE_ALPHABETIC,
  BASELINE_TOP,
  BASELINE_HANGING,
  BASELINE_MIDDLE,
  BASELINE_IDEOGRAPHIC,
  BASELINE_BOTTOM,
} TextBaseline;

typedef enum { DIRECTION_INHERIT, DIRECTION_LTR, DIRECTION_RTL } TextDirection;
typedef enum { KERNING_AUTO, KERNING_NORMAL, KERNING_NONE } Kerning;

typedef enum {
  RENDERING_AUTO,
  RENDERING_SPEED,
  RENDERING_LEGIBILITY,
  RENDERING_PRECISION,
} TextRendering;

typedef struct {
  FontValue font;
  char *language; /* an interned GRefString, or NULL for "inherit" */
  Spacing letter_spacing, word_spacing;
  TextAlign align;
  TextBaseline baseline;
  TextDirection direction;
  Kerning kerning;
  TextRendering rendering;
} TextStyle;

/* It borrows the style's strings: to retain or release it is to do so for the style. */
static inline FontRequest text_style_request(const TextStyle *style) {
  const FontValue *font = &style->font;
  return (FontRequest){
      font->families, style->language, {font->weight, stretch_widths[font->stretch], font->slant}};
}
