/* CSS colours. */
#pragma once
#include "canvas/css.h"
#include "raster/brush.h"

enum { COLOR_TEXT_SIZE = 32, COLOR_CACHE_SIZE = 4096 };

/* All zero is an empty cache. */
typedef struct {
  struct {
    char text[27];
    uint8_t length;
    Color color;
  } entries[COLOR_CACHE_SIZE];
} ColorCache;

bool color_scan(Scanner *scanner, Color *color);
bool color_parse(const char *text, size_t length, Color *color);

/* Fast when the same text comes again at the same address, as Lua's strings do. */
bool color_parse_cached(ColorCache *cache, const char *text, size_t length, Color *color);

/* "#rrggbb" or "rgba(r, g, b, a)", as a canvas reads a colour back. */
void color_format(Color color, char text[COLOR_TEXT_SIZE]);

bool color_named(Word name, Color *color);
