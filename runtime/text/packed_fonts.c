#include "text/packed_fonts.h"

#include <errno.h>

#include "base/strings.h"
#include "files/files.h"

/* With ENOMEM in errno if the file is there, and yet cannot be read. */
static Bytes read_file(const PackedFonts *fonts, const char *name) {
  FilePath path;
  Bytes bytes = {0};
  Problem ignored;
  bool is_there = path_format(&path, &ignored, "%s/fonts/%s", fonts->pack.text, name) &&
                  file_kind(path.text) == FILE_PLAIN;
  errno = is_there && !file_read(path.text, &bytes, &ignored) ? ENOMEM : 0;
  return bytes;
}

hb_blob_t *packed_font_read(const PackedFonts *fonts, const char *file_name) {
  Bytes file = read_file(fonts, file_name);
  return hb_blob_create(file.text, (unsigned)file.size, HB_MEMORY_MODE_WRITABLE, file.data, free);
}

bool packed_fonts_of_family(PackedFonts *fonts, const char *family, Candidates *found) {
  Bytes *index = &fonts->index;
  if (!index->data) {
    *index = read_file(fonts, "index");
    if (!index->data) return errno != ENOMEM;
    for (size_t i = 0; i < index->size; i++)
      if (index->data[i] == '\t' || index->data[i] == '\n') index->data[i] = '\0';
  }
  const char *fields[3];
  int count = 0;
  for (size_t at = 0; at < index->size; at += strlen(index->text + at) + 1) {
    fields[count++ % 3] = index->text + at;
    if (count % 3 != 0 || !string_equals_ignoring_case(fields[0], family)) continue;
    char *numbers = (char *)fields[2];
    Candidate font = {FONT_PACKED, fields[1]};
    font.traits.weight = (int)(strtoul(numbers, &numbers, 10) % 1001);
    font.traits.width = (float)(strtoul(numbers, &numbers, 10) % 10000) / 10;
    font.traits.slant = strtoul(numbers, &numbers, 10) % (SLANT_OBLIQUE + 1);
    font.draws_emoji = strtoul(numbers, &numbers, 10);
    if (!ARRAY_PUSH(found, font)) return false;
  }
  return true;
}

/* Traits that were not foreseen take the list of the usual ones. */
bool packed_fonts_all(PackedFonts *fonts, Traits traits, Candidates *found) {
  char list[40];
  snprintf(list, sizeof list, "%d %d %d", traits.weight, (int)(traits.width * 10), traits.slant);
  return packed_fonts_of_family(fonts, list, found) &&
         (found->count > 0 || packed_fonts_of_family(fonts, "400 1000 0", found));
}

void packed_fonts_release(PackedFonts *fonts) {
  free(fonts->index.data);
  fonts->index = (Bytes){0};
}
