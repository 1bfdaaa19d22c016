/* The CSS values of text: the font shorthand, and spacings. */
#pragma once
#include "canvas/css.h"
#include "text/font_stack.h"
#include "text/shaper.h"

enum { FONT_MAX_SIZE = 10000, FONT_MAX_TEXT = 4096, FONT_MAX_FAMILIES = 128, STRETCH_NORMAL = 4 };

/* The keywords of font-stretch, ending with NULL, and their widths in per cent. */
extern const char *const stretch_names[];
extern const float stretch_widths[];

/* The keywords of font-style, in the order of Slant, ending with NULL. */
extern const char *const slant_names[];

typedef struct {
  FamilyList *families;
  double size; /* in pixels */
  int weight;
  Slant slant;
  int stretch; /* a position in stretch_names */
  Caps caps;
} FontValue;

#define FONT_DEFAULT ((FontValue){.size = 10, .weight = WEIGHT_NORMAL, .stretch = STRETCH_NORMAL})

/* A cache. All zero is an empty one. */
typedef struct {
  struct ParsedFont {
    char text[128];
    size_t length;
    double em;
    FontValue value;
  } entries[64];
} ParsedFonts;

/* Relative sizes start from `em`. `font` changes only if the text is valid. */
CssResult font_parse(ParsedFonts *cache, Bytes text, double em, FontValue *font);
void parsed_fonts_release(ParsedFonts *cache);

/* Room for any font: a family of one letter, or a byte that is escaped or replaced, triples. */
enum { FONT_TEXT_SIZE = 3 * FONT_MAX_TEXT + 128 };
void font_format(const FontValue *font, char text[FONT_TEXT_SIZE]);

/* A value of letterSpacing or wordSpacing. */
typedef struct {
  double amount;
  char unit[4];       /* in lower case; empty for pixels */
  double pixels, ems; /* the same length, as a sum */
} Spacing;

enum { SPACING_TEXT_SIZE = 48 };
bool spacing_parse(const char *text, size_t length, Spacing *spacing);
void spacing_format(const Spacing *spacing, char text[SPACING_TEXT_SIZE]);
