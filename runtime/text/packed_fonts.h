/* The fonts that `tela pack` put in a game, which stand in for the machine's. Their folder has the
 * generic families' files under their own names, the others, and `index`, whose lines are
 *
 *   LIST <tab> FILE <tab> WEIGHT WIDTH SLANT DRAWS_EMOJI
 *
 * with the width in tenths of a per cent. A list is what the maker's system offered, in order:
 * for a family, named in lower case, or as fallbacks for the traits "WEIGHT WIDTH SLANT". */
#pragma once
#include "base/bytes.h"
#include "os/os.h"
#include "text/font_source.h"

/* Zero, but for `pack`, to start with. */
typedef struct {
  FilePath pack; /* as in FileRoots; empty if the game is not packed */
  Bytes index;   /* read on first use, and cut into strings */
} PackedFonts;

hb_blob_t *packed_font_read(const PackedFonts *fonts, const char *file_name); /* empty if missing */

/* These two append, and are false when out of memory. */
bool packed_fonts_of_family(PackedFonts *fonts, const char *family, Candidates *found);
bool packed_fonts_all(PackedFonts *fonts, Traits traits, Candidates *found);

void packed_fonts_release(PackedFonts *fonts);
