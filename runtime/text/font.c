#include "text/font.h"
#include "base/array.h"
#include "base/strings.h"
#include <glib.h>

enum { KNOWN_CHARACTERS = 1024 };

/* Looked up only when a character gets this far, so that loaded fonts never start fontconfig. */
typedef struct {
  bool is_resolved, is_loaded;
  FcFontSet *candidates;
} Family;

struct Font {
  FontRequest request;
  FontSet *set;
  int set_version;
  char **names;
  int name_count;
  Family *families; /* one for each name, and then every installed font */
  Face *primary;
  struct {
    uint32_t key;
    Face *face;
  } known[KNOWN_CHARACTERS];
  const Face *feature_face;
  const char *feature_tag;
  bool has_feature;
};

static const char *fontconfig_name(const char *generic) {
  if (strcmp(generic, "ui-rounded") == 0) return "sans-serif";
  return string_starts_with(generic, "ui-") ? generic + strlen("ui-") : generic;
}

/* Browsers take these for the same, where fontconfig has only a weak preference. NULL for none. */
static const char *twin_of(const char *name) {
  static const char *const twins[][2] = {
      {"Helvetica", "Arial"}, {"Times", "Times New Roman"}, {"Courier", "Courier New"}};
  for (int i = 0; i < COUNT_OF(twins); i++)
    for (int side = 0; side < 2; side++)
      if (string_equals_ignoring_case(name, twins[i][side])) return twins[i][!side];
  return NULL;
}

static const Family *family_at(Font *font, int position) {
  Family *family = &font->families[position];
  if (family->is_resolved) return family;
  family->is_resolved = true;
  Traits traits = font->request.traits;
  const char *language = font->request.language;
  if (position == font->name_count) {
    family->candidates = font_set_all_installed(font->set, traits, language);
    return family;
  }
  bool is_generic = font->names[position][0] == FAMILY_GENERIC;
  const char *name = font->names[position] + 1;
  if (is_generic) name = fontconfig_name(name);
  else family->candidates = font_set_loaded_family(font->set, name, traits);
  family->is_loaded = family->candidates != NULL;
  if (!family->is_loaded)
    family->candidates = font_set_installed_family(font->set, name, is_generic, traits, language);
  const char *twin = family->candidates ? NULL : twin_of(name);
  if (twin)
    family->candidates = font_set_installed_family(font->set, twin, false, traits, language);
  return family;
}

/* False only if fontconfig knows that it will not do, which saves opening the file. */
static bool may_serve(const FcPattern *candidate, uint32_t character, bool needs_color) {
  FcCharSet *characters = NULL;
  FcBool has_color = false;
  FcPatternGetCharSet(candidate, FC_CHARSET, 0, &characters);
  FcPatternGetBool(candidate, FC_COLOR, 0, &has_color);
  return (has_color || !needs_color) &&
         (!character || !characters || FcCharSetHasChar(characters, character));
}

/* Any face will do for a `character` of 0. A font that the game loaded draws its own emoji. */
static Face *search(Font *font, uint32_t character, bool needs_color) {
  for (int position = 0; position <= font->name_count; position++) {
    const Family *family = family_at(font, position);
    for (int i = 0; family->candidates && i < family->candidates->nfont; i++) {
      const FcPattern *candidate = family->candidates->fonts[i];
      if (!may_serve(candidate, character, needs_color && !family->is_loaded)) continue;
      Face *face = font_set_face(font->set, candidate, font->request.traits);
      if (face && (!character || face_has_character(face, character))) return face;
    }
  }
  return NULL;
}

Face *font_face_for(Font *font, uint32_t character, bool as_emoji) {
  uint32_t key = character << 1 | as_emoji, slot = character % KNOWN_CHARACTERS;
  if (font->known[slot].key == key && font->known[slot].face) return font->known[slot].face;
  Face *face = as_emoji ? search(font, character, true) : NULL;
  if (!face) face = search(font, character, false);
  font->known[slot].key = key;
  return font->known[slot].face = face ? face : font->primary;
}

Face *font_primary(const Font *font) { return font->primary; }

bool font_face_has_feature(Font *font, const Face *face, const char *tag) {
  if (face != font->feature_face || tag != font->feature_tag)
    font->has_feature = face_has_feature(face, tag);
  font->feature_face = face;
  font->feature_tag = tag;
  return font->has_feature;
}

static Font *font_create(FontSet *set, const FontRequest *request) {
  Font *font = g_new0(Font, 1);
  font->request = *request;
  font_request_retain(request);
  font->set = set;
  font->set_version = set->version;
  /* The last family is the one that an unknown name falls back to. */
  char *list =
      g_strdup_printf("%s%csans-serif", request->families ? request->families : "", FAMILY_GENERIC);
  font->names = g_strsplit(list, "\n", -1);
  g_free(list);
  font->name_count = (int)g_strv_length(font->names);
  font->families = g_new0(Family, font->name_count + 1);
  font->primary = search(font, 0, false);
  return font;
}

static void font_destroy(Font *font) {
  if (!font) return;
  for (int i = 0; i <= font->name_count; i++)
    if (font->families[i].candidates) FcFontSetDestroy(font->families[i].candidates);
  g_free(font->families);
  g_strfreev(font->names);
  font_request_release(&font->request);
  g_free(font);
}

static bool answers(const Font *font, const FontRequest *request) {
  const FontRequest *own = &font->request;
  return own->families == request->families && own->language == request->language &&
         own->traits.weight == request->traits.weight &&
         own->traits.width == request->traits.width && own->traits.slant == request->traits.slant;
}

Font *font_find(FontCache *cache, FontSet *set, const FontRequest *request) {
  int at = 0;
  while (at < FONT_CACHE_SIZE - 1 && cache->fonts[at] && !answers(cache->fonts[at], request)) at++;
  Font *font = cache->fonts[at];
  if (!font || !answers(font, request) || font->set_version != set->version) {
    font_destroy(font);
    font = font_create(set, request);
  }
  memmove(cache->fonts + 1, cache->fonts, at * sizeof(Font *));
  cache->fonts[0] = font;
  return font->primary ? font : NULL;
}

void font_cache_release(FontCache *cache) {
  for (int i = 0; i < FONT_CACHE_SIZE; i++) font_destroy(cache->fonts[i]);
}
