/* For a build without fontconfig: there are only loaded and generic fonts. */
#include "text/system_fonts.h"

bool system_fonts_of_family(FontSource *source, const char *family, bool with_aliases,
                            Candidates *found) {
  return true;
}

bool system_fonts_all(FontSource *source, Traits traits, Candidates *found) { return true; }
bool system_font_may_have(const Candidate *font, uint32_t character) { return true; }
void system_fonts_release(FontSource *source) {}
