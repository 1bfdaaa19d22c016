#include "text/font_formats.h"

#include <freetype/freetype.h>
#include <freetype/tttables.h>
#include <stdlib.h>

#include "base/strings.h"

bool font_is_woff(Bytes file) { return bytes_have(file, 0, "wOFF") || bytes_have(file, 0, "wOF2"); }

static FT_Face open_face(FreeType *freetype, Bytes file, int index, Problem *problem) {
  FT_Face face = NULL;
  freetype->is_past_limit = false;
  FT_Error error =
      FT_New_Memory_Face(freetype_library(freetype), file.data, (FT_Long)file.size, index, &face);
  if (!error) return face;
  if (freetype->is_past_limit) problem_set(problem, "it unpacks to more than 64 MB");
#ifndef FT_CONFIG_OPTION_USE_BROTLI
  else if (bytes_have(file, 0, "wOF2"))
    problem_set(problem, "this FreeType was built without Brotli, for WOFF2; convert it to TTF");
#endif
  else problem_set(problem, DAMAGED_FONT);
  return NULL;
}

bool font_choose_face(FreeType *freetype, Bytes file, const char *family, int *index,
                      Problem *problem) {
  bool is_woff = font_is_woff(file), is_collection = bytes_have(file, is_woff ? 4 : 0, "ttcf");
  int count = 1, most = is_woff ? 8 : 256; /* each look at a WOFF2 collection unpacks all of it */
  for (int i = 0; is_collection && i < count && i < most && (i == 0 || *index < 0); i++) {
    FT_Face face = open_face(freetype, file, i, problem);
    if (!face && i == 0) return false;
    if (!face) continue;
    if (i == 0) count = (int)face->num_faces;
    if (*index < 0 && face->family_name && string_equals_ignoring_case(face->family_name, family))
      *index = i;
    FT_Done_Face(face);
  }
  if (*index < 0) *index = 0;
  return *index < count ||
         problem_set(problem, "it has no face %d, only 0 to %d", *index, count - 1);
}

hb_blob_t *font_unpack(FreeType *freetype, Bytes file, int index, Problem *problem) {
  FT_Face woff = NULL;
  FT_ULong size = file.size;
  if (font_is_woff(file)) {
    woff = open_face(freetype, file, index, problem);
    if (!woff) return NULL;
    size = 0;
    FT_Load_Sfnt_Table(woff, 0, 0, NULL, &size); /* the tag 0 stands for the whole unpacked font */
  }
  uint8_t *copy = calloc(1, size + 1);
  if (copy && woff) FT_Load_Sfnt_Table(woff, 0, 0, copy, &size);
  else if (copy) memcpy(copy, file.data, size);
  FT_Done_Face(woff);
  hb_blob_t *blob =
      copy ? hb_blob_create_or_fail((char *)copy, size, HB_MEMORY_MODE_WRITABLE, copy, free) : NULL;
  if (!blob) problem_set(problem, OUT_OF_MEMORY);
  return blob;
}
