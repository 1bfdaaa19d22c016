#include "text/generic_fonts.h"

#include "base/strings.h"
#include "files/path.h"
#include "text/font_folders.h"

static const char *const sans[] = {"Liberation Sans", "DejaVu Sans"};
static const char *const serif[] = {"Liberation Serif", "DejaVu Serif"};
static const char *const mono[] = {"Liberation Mono", "DejaVu Sans Mono"};

/* Only the files that every distribution's smallest package has. */
static const struct {
  const char *family, *name;
  bool is_bold, is_italic;
} files[] = {
    {"Liberation Sans", "LiberationSans-Regular.ttf"},
    {"Liberation Sans", "LiberationSans-Bold.ttf", true},
    {"Liberation Sans", "LiberationSans-Italic.ttf", false, true},
    {"Liberation Sans", "LiberationSans-BoldItalic.ttf", true, true},
    {"Liberation Serif", "LiberationSerif-Regular.ttf"},
    {"Liberation Serif", "LiberationSerif-Bold.ttf", true},
    {"Liberation Serif", "LiberationSerif-Italic.ttf", false, true},
    {"Liberation Serif", "LiberationSerif-BoldItalic.ttf", true, true},
    {"Liberation Mono", "LiberationMono-Regular.ttf"},
    {"Liberation Mono", "LiberationMono-Bold.ttf", true},
    {"Liberation Mono", "LiberationMono-Italic.ttf", false, true},
    {"Liberation Mono", "LiberationMono-BoldItalic.ttf", true, true},
    {"DejaVu Sans", "DejaVuSans.ttf"},
    {"DejaVu Sans", "DejaVuSans-Bold.ttf", true},
    {"DejaVu Serif", "DejaVuSerif.ttf"},
    {"DejaVu Serif", "DejaVuSerif-Bold.ttf", true},
    {"DejaVu Sans Mono", "DejaVuSansMono.ttf"},
    {"DejaVu Sans Mono", "DejaVuSansMono-Bold.ttf", true},
    {CHINESE_FAMILY, "wqy-microhei.ttc"},
};

typedef struct {
  const char *name;
  const char *const *families;
} Alias;

static const char *const *find_alias(const Alias *aliases, const char *name) {
  while (aliases->name && !string_equals_ignoring_case(aliases->name, name)) aliases++;
  return aliases->families;
}

const char *const *generic_families(const char *name) {
  static const Alias generics[] = {{"sans-serif", sans}, {"serif", serif},
                                   {"monospace", mono},  {"system-ui", sans},
                                   {"cursive", sans},    {"fantasy", sans},
                                   {"emoji", sans},      {"math", serif},
                                   {"fangsong", serif},  {"ui-sans-serif", sans},
                                   {"ui-serif", serif},  {"ui-monospace", mono},
                                   {"ui-rounded", sans}, {0}};
  return find_alias(generics, name);
}

const char *generic_stand_in(const char *name) {
  static const Alias same_widths[] = {{"Arial", sans},
                                      {"Helvetica", sans},
                                      {"Times New Roman", serif},
                                      {"Times", serif},
                                      {"Courier New", mono},
                                      {"Courier", mono},
                                      {0}};
  for (int i = 0; i < COUNT_OF(files); i++)
    if (string_equals_ignoring_case(files[i].family, name)) return files[i].family;
  const char *const *families = find_alias(same_widths, name);
  return families ? families[0] : NULL;
}

bool generic_fonts_of_family(const char *family, Candidates *found) {
  for (int i = 0; i < COUNT_OF(files); i++) {
    Traits traits = {files[i].is_bold ? WEIGHT_BOLD : WEIGHT_NORMAL, WIDTH_NORMAL,
                     files[i].is_italic ? SLANT_ITALIC : SLANT_NORMAL};
    if (string_equals(files[i].family, family) &&
        !ARRAY_PUSH(found, (Candidate){FONT_GENERIC, files[i].name, 0, traits}))
      return false;
  }
  return true;
}

const char *generic_fonts_folder(void) {
  const char *folder = getenv("TELA_FONTS");
  return folder && *folder ? folder : NULL;
}

static bool is_in(const char *folder, const char *file_name, FilePath *path) {
  Problem ignored;
  return path_join(path, folder, file_name, &ignored) && os_status(path->text).kind == FILE_PLAIN;
}

/* A relative folder is taken from the executable's, for a release archive's own fonts. */
static bool is_in_usual(const char *folder, const char *file_name, FilePath *path) {
  if (os_root_length(folder) > 0) return is_in(folder, file_name, path);
  FilePath program, beside;
  Problem ignored;
  return *folder && os_program_path(&program) &&
         path_join(&beside, path_folder(program.text).text, folder, &ignored) &&
         is_in(beside.text, file_name, path);
}

bool generic_font_find(const char *folder, const char *file_name, FilePath *path) {
  static const char *const usual[] = {FONT_FOLDERS};
  if (folder) return is_in(folder, file_name, path);
  for (int i = 0; i < COUNT_OF(usual); i++)
    if (is_in_usual(usual[i], file_name, path)) return true;
  return false;
}

hb_blob_t *generic_font_read_installed(const void *folder, const char *file_name) {
  FilePath path;
  return generic_font_find(folder, file_name, &path) ? hb_blob_create_from_file(path.text)
                                                     : hb_blob_get_empty();
}

void generic_fonts_print_installed(const char *folder) {
  FilePath path;
  for (int i = 0; i < COUNT_OF(files); i++) {
    if (generic_font_find(folder, files[i].name, &path)) puts(path.text);
    else fprintf(stderr, "tela: the font %s is not installed\n", files[i].name);
  }
}
