#include "text/font_set.h"

#include <hb-ot.h>

#include "base/strings.h"
#include <glib.h>

/* The element of a loaded font's pattern that holds its position in `files`. */
#define FILE_NUMBER "tela-file"

enum { LEAST_BOLD = 600, INDEX_IN_FILE = 0xffff /* the bits above name a variable instance */ };

/* Each weight of a variable font is a face of its own, so an animated one moves in steps. */
enum { WEIGHT_STEP = 10 };

static void free_file(void *data) {
  FontFile *file = data;
  hb_blob_destroy(file->bytes);
  g_free(file->path);
  g_free(file);
}

static void free_face(void *face) { face_close(face); }

void font_set_release(FontSet *set) {
  g_slist_free_full(set->faces, free_face);
  g_slist_free_full(set->files, free_file);
  if (set->loaded) FcFontSetDestroy(set->loaded);
}

/* Takes the reference to `bytes`. */
static FontFile *add_file(FontSet *set, const char *path, hb_blob_t *bytes, bool is_installed) {
  FontFile *file = g_new(FontFile, 1);
  *file = (FontFile){g_strdup(path), bytes, is_installed};
  set->files = g_slist_append(set->files, file);
  unsigned size = 0;
  const char *data = hb_blob_get_data(bytes, &size);
  if (set->on_first_use) set->on_first_use(set->data, path, bytes_of(data, size));
  return file;
}

static Face *shared_face(FontSet *set, hb_blob_t *bytes, FaceStyle style) {
  for (const GSList *link = set->faces; link; link = link->next) {
    Face *face = link->data;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the width is never NaN or -0
    if (face->file == bytes && memcmp(&face->style, &style, sizeof style) == 0) return face;
  }
  Face *face = face_open(set->fonts, bytes, style);
  if (face) set->faces = g_slist_prepend(set->faces, face);
  return face;
}

static FcPattern *pattern_of(const char *family, Traits traits) {
  static const int slants[] = {FC_SLANT_ROMAN, FC_SLANT_ITALIC, FC_SLANT_OBLIQUE};
  return FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, FC_WEIGHT, FcTypeDouble,
                        FcWeightFromOpenTypeDouble(traits.weight), FC_WIDTH, FcTypeDouble,
                        (double)traits.width, FC_SLANT, FcTypeInteger, slants[traits.slant], NULL);
}

/* ---- Loading ---- */

/* Of a collection, the face with the family's name, or else the first. */
static int index_by_name(FontSet *set, hb_blob_t *bytes, const char *family) {
  int count = (int)MIN(hb_face_count(bytes), 256);
  for (int i = 0; count > 1 && i < count; i++) {
    Face *face = face_open(set->fonts, bytes, (FaceStyle){i});
    bool is_it = face && face_is_called(face, family);
    face_close(face);
    if (is_it) return i;
  }
  return 0;
}

static FontFile *find_loaded_file(const FontSet *set, const void *bytes, size_t size) {
  for (const GSList *link = set->files; link; link = link->next) {
    FontFile *file = link->data;
    unsigned length = 0;
    const char *data = hb_blob_get_data(file->bytes, &length);
    if (!file->is_installed && length == size && memcmp(data, bytes, size) == 0) return file;
  }
  return NULL;
}

/* Takes the pattern. As with @font-face, the later of two equal fonts wins. */
static bool put_first(FontSet *set, FcPattern *pattern) {
  if (!set->loaded) set->loaded = FcFontSetCreate();
  FcFontSet *loaded = set->loaded;
  int at = 0;
  while (loaded && at < loaded->nfont && !FcPatternEqual(loaded->fonts[at], pattern)) at++;
  bool is_new = !loaded || at == loaded->nfont;
  bool is_added = loaded && is_new && FcFontSetAdd(loaded, pattern);
  if (!is_added) FcPatternDestroy(pattern);
  if (is_new && !is_added) return false;
  FcPattern *latest = loaded->fonts[at];
  memmove(loaded->fonts + 1, loaded->fonts, at * sizeof(FcPattern *));
  loaded->fonts[0] = latest;
  set->version += is_new || at > 0;
  return true;
}

/* HarfBuzz could copy it, but would use up the room that is kept for libraries. */
static hb_blob_t *blob_of_copy(const void *bytes, size_t size) {
  void *copy = malloc(size + 1);
  if (!copy) return NULL;
  return hb_blob_create_or_fail(memcpy(copy, bytes, size), (unsigned)size, HB_MEMORY_MODE_WRITABLE,
                                copy, free);
}

bool font_set_load(FontSet *set, const char *path, const void *bytes, size_t size,
                   const char *family, FontDescriptors descriptors, Problem *problem) {
  FontFile *file = find_loaded_file(set, bytes, size);
  hb_blob_t *blob = file ? file->bytes : blob_of_copy(bytes, size);
  if (!blob) return problem_set(problem, OUT_OF_MEMORY);
  int count = (int)hb_face_count(blob);
  int index = descriptors.index < 0 ? index_by_name(set, blob, family) : descriptors.index;
  const Face *face = shared_face(set, blob, (FaceStyle){index});
  if (!face) {
    if (!file) hb_blob_destroy(blob);
    if (count > 0 && index >= count)
      return problem_set(problem, "it has no face %d, only 0 to %d", index, count - 1);
    return problem_set(problem, "it is damaged, or not a TTF, OTF or TTC file");
  }
  if (!file) file = add_file(set, path, blob, false);

  Traits own = face_traits(face);
  FcPattern *pattern =
      pattern_of(family, (Traits){descriptors.weight < 0 ? own.weight : descriptors.weight,
                                  descriptors.width < 0 ? own.width : descriptors.width,
                                  descriptors.slant < 0 ? own.slant : (Slant)descriptors.slant});
  if (!pattern) return problem_set(problem, OUT_OF_MEMORY);
  FcPatternAddInteger(pattern, FC_INDEX, index);
  FcPatternAddInteger(pattern, FILE_NUMBER, g_slist_index(set->files, file));
  return put_first(set, pattern) || problem_set(problem, OUT_OF_MEMORY);
}

/* ---- Candidates ---- */

static bool has_family(const FcPattern *font, const FcChar8 *family) {
  FcChar8 *name = NULL;
  for (int i = 0; FcPatternGetString(font, FC_FAMILY, i, &name) == FcResultMatch; i++)
    if (FcStrCmpIgnoreCase(name, family) == 0) return true;
  return false;
}

FcFontSet *font_set_loaded_family(FontSet *set, const char *family, Traits traits) {
  FcFontSet *members = FcFontSetCreate(), *sorted = NULL;
  for (int i = 0; members && set->loaded && i < set->loaded->nfont; i++) {
    FcPattern *font = set->loaded->fonts[i];
    if (has_family(font, (const FcChar8 *)family) && FcFontSetAdd(members, font))
      FcPatternReference(font);
  }
  FcPattern *wanted = pattern_of(family, traits);
  FcResult result = FcResultMatch;
  if (members && members->nfont > 0 && wanted)
    sorted = FcFontSetSort(fonts_blank(set->fonts), &members, 1, wanted, false, NULL, &result);
  if (wanted) FcPatternDestroy(wanted);
  if (members) FcFontSetDestroy(members);
  return sorted;
}

static FcPattern *system_pattern(FontSet *set, const char *family, Traits traits,
                                 const char *language) {
  FcPattern *wanted = pattern_of(family, traits);
  if (!wanted) return NULL;
  FcPatternAddBool(wanted, FC_SCALABLE, true);
  if (language) FcPatternAddString(wanted, FC_LANG, (const FcChar8 *)language);
  FcConfigSubstitute(fonts_system(set->fonts), wanted, FcMatchPattern);
  FcDefaultSubstitute(wanted);
  return wanted;
}

/* fontconfig always finds something. Only the family itself, or one that its rules bind as an equal
 * (Liberation Sans for Arial), may keep the next family of a list from its turn. */
static bool is_true_match(const FcPattern *wanted, const FcPattern *font) {
  FcValue name;
  FcValueBinding binding = FcValueBindingWeak;
  for (int i = 0; FcPatternGetWithBinding(wanted, FC_FAMILY, i, &name, &binding) == FcResultMatch;
       i++)
    if (binding != FcValueBindingWeak && has_family(font, name.u.s)) return true;
  return false;
}

/* Type 1 fonts are often installed beside OpenType ones of the same name. */
static bool has_known_format(const FcPattern *font) {
  FcChar8 *format = NULL;
  return FcPatternGetString(font, FC_FONTFORMAT, 0, &format) != FcResultMatch ||
         string_equals((char *)format, "TrueType") || string_equals((char *)format, "CFF");
}

/* Sorting is slower than matching, so it comes second. */
static FcPattern *best_match(FcConfig *config, FcPattern *wanted) {
  FcResult result = FcResultMatch;
  FcPattern *font = FcFontMatch(config, wanted, &result);
  if (!font || has_known_format(font)) return font;
  FcPatternDestroy(font);
  font = NULL;
  FcFontSet *sorted = FcFontSort(config, wanted, false, NULL, &result);
  for (int i = 0; sorted && !font && i < sorted->nfont; i++)
    if (has_known_format(sorted->fonts[i]))
      font = FcFontRenderPrepare(config, wanted, sorted->fonts[i]);
  if (sorted) FcFontSetDestroy(sorted);
  return font;
}

FcFontSet *font_set_installed_family(FontSet *set, const char *family, bool is_generic,
                                     Traits traits, const char *language) {
  FcPattern *wanted = system_pattern(set, family, traits, language);
  if (!wanted) return NULL;
  FcPattern *font = best_match(fonts_system(set->fonts), wanted);
  FcFontSet *found = font && (is_generic || is_true_match(wanted, font)) ? FcFontSetCreate() : NULL;
  if (font && !(found && FcFontSetAdd(found, font))) FcPatternDestroy(font);
  FcPatternDestroy(wanted);
  return found;
}

FcFontSet *font_set_all_installed(FontSet *set, Traits traits, const char *language) {
  FcPattern *wanted = system_pattern(set, "sans-serif", traits, language);
  if (!wanted) return NULL;
  FcResult result = FcResultMatch;
  FcFontSet *sorted = FcFontSort(fonts_system(set->fonts), wanted, false, NULL, &result);
  FcPatternDestroy(wanted);
  return sorted;
}

/* ---- Faces ---- */

static const FontFile *file_of(FontSet *set, const FcPattern *candidate) {
  int number = 0;
  if (FcPatternGetInteger(candidate, FILE_NUMBER, 0, &number) == FcResultMatch)
    return g_slist_nth_data(set->files, number);
  FcChar8 *name = NULL;
  if (FcPatternGetString(candidate, FC_FILE, 0, &name) != FcResultMatch) return NULL;
  const char *path = (const char *)name;
  for (const GSList *link = set->files; link; link = link->next) {
    const FontFile *file = link->data;
    if (file->is_installed && strcmp(file->path, path) == 0) return file;
  }
  return add_file(set, path, hb_blob_create_from_file(path), true);
}

Face *font_set_face(FontSet *set, const FcPattern *candidate, Traits traits) {
  const FontFile *file = file_of(set, candidate);
  int index = 0, slant = FC_SLANT_ROMAN;
  double weight = FC_WEIGHT_NORMAL;
  FcPatternGetInteger(candidate, FC_INDEX, 0, &index);
  FcPatternGetInteger(candidate, FC_SLANT, 0, &slant);
  FcPatternGetDouble(candidate, FC_WEIGHT, 0, &weight);
  FaceStyle style = {index & INDEX_IN_FILE};
  const Face *plain = file ? shared_face(set, file->bytes, style) : NULL;
  if (!plain) return NULL;

  Traits own = face_traits(plain);
  bool is_loaded = !file->is_installed; /* then its descriptors count too */
  bool can_be_bold = own.weight >= LEAST_BOLD || face_has_axis(plain, "wght") ||
                     (is_loaded && FcWeightToOpenTypeDouble(weight) >= LEAST_BOLD);
  bool can_slant = own.slant != SLANT_NORMAL || face_has_axis(plain, "ital") ||
                   face_has_axis(plain, "slnt") || (is_loaded && slant != FC_SLANT_ROMAN);
  if (hb_ot_var_has_data(hb_font_get_face(plain->shaper)))
    style.axes = (Traits){max_int(1, (traits.weight + WEIGHT_STEP / 2) / WEIGHT_STEP * WEIGHT_STEP),
                          traits.width, traits.slant};
  style.fake_bold = traits.weight >= LEAST_BOLD && !can_be_bold;
  style.fake_italic = traits.slant != SLANT_NORMAL && !can_slant;
  return shared_face(set, file->bytes, style);
}
