#include <assert.h>

#include "canvas/css_font.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  ParsedFonts cache = {0};
  char text[FONT_TEXT_SIZE];
  FontValue font = FONT_DEFAULT;
  if (font_parse(&cache, bytes_of(data, size), 10, &font) == CSS_VALID) {
    assert(font.size >= 0);
    font_format(&font, text);
  }
  family_list_release(font.families);
  parsed_fonts_release(&cache);
  Spacing spacing;
  if (spacing_parse((const char *)data, size, &spacing)) spacing_format(&spacing, text);
  return 0;
}
