/* The text attributes of a drawing state. */
#pragma once
#include "canvas/css_font.h"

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
  const Language *language; /* NULL for "inherit" */
  Spacing letter_spacing, word_spacing;
  TextAlign align;
  TextBaseline baseline;
  TextDirection direction;
  Kerning kerning;
  TextRendering rendering;
} TextStyle;
