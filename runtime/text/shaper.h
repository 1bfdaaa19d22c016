/* HarfBuzz behind a cache: characters of one face, script and direction become glyphs. */
#pragma once
#include "base/array.h"
#include "text/face.h"

typedef enum {
  CAPS_NORMAL,
  CAPS_SMALL,
  CAPS_ALL_SMALL,
  CAPS_PETITE,
  CAPS_ALL_PETITE,
  CAPS_UNICASE,
  CAPS_TITLING,
} Caps;

enum { LONGEST_LANGUAGE = 64, MOST_LANGUAGES = 1024 };

typedef struct {
  char tag[LONGEST_LANGUAGE + 1];
  hb_language_t id;
} Language;

/* HarfBuzz keeps each tag for good, and so does this. NULL past MOST_LANGUAGES. */
const Language *language_of(const char *tag);

/* It has no padding, since it is part of a cache key. */
typedef struct {
  Face *face;
  hb_language_t language; /* NULL is no language, and never the locale's */
  hb_script_t script;
  uint8_t caps; /* a Caps */
  bool is_rtl, kerns, joins_ligatures;
} RunStyle;

/* In font units, with y upwards. */
typedef struct {
  uint32_t id;
  int cluster; /* the first of the run's characters that it stands for */
  int advance, x, y;
  bool is_unsafe_to_concat; /* the text before it and the text from it on may affect each other */
} ShapedGlyph;

/* All zero to start with. */
typedef struct {
  ARRAY(ShapedGlyph) glyphs; /* of the last run, from left to right */
  hb_buffer_t *buffer;
  Memo cache;
} Shaper;

/* With `skips_cache`, the whole run goes to HarfBuzz; the glyphs are the same.
 * False when out of memory. */
bool shaper_shape(Shaper *shaper, const RunStyle *style, const uint32_t *text, int length,
                  bool skips_cache);
void shaper_release(Shaper *shaper);

/* The OpenType feature that a face needs for these capitals, or NULL. */
const char *caps_feature(Caps caps);
