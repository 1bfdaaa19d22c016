#include "canvas/font.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  ParsedFonts cache = {0};
  char text[FONT_TEXT_SIZE];
  const FontValue *font = font_parse(&cache, (const char *)data, size, 10);
  if (font) {
    g_assert(font->size >= 0);
    font_format(font, text);
  }
  parsed_fonts_release(&cache);
  Spacing spacing;
  if (spacing_parse((const char *)data, size, &spacing)) spacing_format(&spacing, text);
  return 0;
}
