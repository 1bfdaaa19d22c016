#include "text/fonts.h"

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <stdlib.h>

struct Fonts {
  FT_Library freetype;
  FcConfig *system, *blank;
};

Fonts *fonts_create(void) {
  Fonts *fonts = calloc(1, sizeof *fonts);
  if (!fonts) return NULL;
  fonts->blank = FcConfigCreate();
  if (fonts->blank && FT_Init_FreeType(&fonts->freetype) == 0) return fonts;
  fonts_destroy(fonts);
  return NULL;
}

void fonts_destroy(Fonts *fonts) {
  if (!fonts) return;
  if (fonts->system) FcConfigDestroy(fonts->system);
  if (fonts->blank) FcConfigDestroy(fonts->blank);
  FT_Done_FreeType(fonts->freetype);
  free(fonts);
}

FT_Library fonts_freetype(const Fonts *fonts) { return fonts->freetype; }

FcConfig *fonts_system(Fonts *fonts) {
  if (!fonts->system) fonts->system = FcInitLoadConfigAndFonts();
  return fonts->system ? fonts->system : fonts->blank;
}

FcConfig *fonts_blank(const Fonts *fonts) { return fonts->blank; }
