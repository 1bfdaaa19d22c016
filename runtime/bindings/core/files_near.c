/* The file that a game probably meant. */
#include <glib.h>
#include <string.h>

#include "base/strings.h"
#include "bindings/core/files.h"

/* Without letter case, and with accents spelt one way, as macOS and Windows compare names. */
static char *folded(const char *name) {
  g_autofree char *text = g_utf8_make_valid(name, -1);
  g_autofree char *lower = g_utf8_casefold(text, -1);
  return g_utf8_normalize(lower, -1, G_NORMALIZE_ALL);
}

static bool shares_stem(const char *a, const char *b) {
  size_t length = strcspn(a, ".");
  return length > 0 && length == strcspn(b, ".") && strncmp(a, b, length) == 0;
}

static const char *nearest_name(const char *typed, char **names, const char *extension) {
  if (string_equals(typed, "..") || g_strv_contains((const char *const *)names, typed))
    return typed;
  g_autofree char *wanted = folded(typed);
  const char *other_extension = NULL;
  Suggestion spelling = {typed};
  for (; *names; names++) {
    g_autofree char *name = folded(*names);
    if (string_equals(name, wanted)) return *names;
    if (!string_ends_with(name, extension)) continue;
    if (!other_extension && shares_stem(name, wanted)) other_extension = *names;
    suggestion_consider(&spelling, *names);
  }
  if (other_extension) return other_extension;
  /* Sharing an extension does not make two short names alike. */
  return spelling.distance <= (int)(strcspn(typed, ".") + 1) / 3 ? spelling.best : NULL;
}

/* Mends the path a name at a time, since a folder may be misspelt too. */
static char *mend(const char *root, const char *path, const char *extension) {
  g_auto(GStrv) parts = g_strsplit(path, "/", -1);
  g_autoptr(GString) mended = g_string_new(NULL);
  for (char **part = parts; *part; part++) {
    g_autofree char *folder = g_build_filename(root, mended->str, NULL);
    g_auto(GStrv) names = folder_list(folder);
    const char *name = **part ? nearest_name(*part, names, part[1] ? "" : extension) : "";
    if (!name) return NULL;
    g_string_append_printf(mended, "%s%s", name, part[1] ? "/" : "");
  }
  return g_strdup(mended->str);
}

bool find_near_miss(const FileRoots *roots, const char *path, const char *extension,
                    FilePath *near) {
  g_autofree char *tidy = path_tidy(path);
  const char *places[] = {*roots->folder.text ? roots->folder.text : ".", roots->assets.text};
  for (int i = 0; i < 2 && *places[i]; i++) {
    g_autofree char *mended = mend(g_path_is_absolute(tidy) ? "/" : places[i], tidy, extension);
    Problem problem;
    if (mended && file_find(roots, mended, near, &problem)) return path_set(near, mended, &problem);
  }
  return false;
}
