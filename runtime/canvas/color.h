/* CSS colours. */
#pragma once
#include "canvas/css.h"
#include "raster/brush.h"

enum { COLOR_TEXT_SIZE = 32, COLOR_CACHE_SETS = 2048, COLOR_CACHE_WAYS = 4 };

typedef struct {
  const char *address; /* where the text was; never read, since it may be gone */
  char text[COLOR_TEXT_SIZE + 3];
  uint8_t length;
  Color color;
} CachedColor;

/* Set-associative, by the address of the text. All zero is an empty one. */
typedef struct {
  CachedColor sets[COLOR_CACHE_SETS][COLOR_CACHE_WAYS];
  unsigned evictions;
} ColorCache;

bool color_take(Bytes *rest, Color *color);
bool color_parse(const char *text, size_t length, Color *color);

/* Fast when the same text comes again at the same address, as Lua's strings do. */
bool color_parse_cached(ColorCache *cache, const char *text, size_t length, Color *color);

/* "#rrggbb" or "rgba(r, g, b, a)", as a canvas reads a colour back. */
void color_format(Color color, char text[COLOR_TEXT_SIZE]);

bool color_named(Bytes name, Color *color);
