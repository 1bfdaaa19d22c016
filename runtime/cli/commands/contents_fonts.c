/* Fonts that a game loads from outside its folders, as from /usr/share/fonts. Copies go in,
 * where file_find looks for them. */
#include <hb.h>
#include <stdio.h>

#include "base/strings.h"
#include "cli/commands/contents.h"
#include "os/program.h"
#include <glib.h>

#define READ_MARK "tela-pack read " /* as probe.lua prints it */

enum { PROBE_SECONDS = 20 };

/* The paths that the game reads as it starts. */
static void probe_game(const Contents *contents, const char *tela, const char *probe,
                       GPtrArray *paths) {
  const char *folder = contents->roots.folder.text;
  const char *words[] = {tela, "--headless", probe, "--", folder, NULL};
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;
  if (!program_capture(words, PROBE_SECONDS, &out, &err))
    fprintf(stderr, "tela pack: warning: the game did not get through its first second\n%s",
            err ? err : "");
  g_auto(GStrv) lines = g_strsplit(out ? out : "", "\n", -1);
  g_autofree char *start = g_strconcat(folder, string_ends_with(folder, "/") ? "" : "/", NULL);
  for (char **line = lines; *line; line++) {
    if (!string_starts_with(*line, READ_MARK)) continue;
    const char *path = *line + strlen(READ_MARK);
    if (string_starts_with(path, start)) path += strlen(start);
    g_ptr_array_add(paths, path_tidy(path));
  }
}

/* The paths that its scripts spell out, for fonts that it loads later. */
static void search_scripts(const Contents *contents, GPtrArray *paths) {
  g_autoptr(GRegex) call = g_regex_new("loadFont\\s*\\(\\s*([\"'])(.+?)\\1", G_REGEX_RAW, 0, NULL);
  for (guint i = 0; i < contents->members->len; i++) {
    const Member *member = contents->members->pdata[i];
    Bytes script;
    if (!string_ends_with(member->name, ".lua") || !file_read(member->path, &script, &(Problem){0}))
      continue;
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(call, (char *)script.data, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
      g_autofree char *path = g_match_info_fetch(match, 2);
      g_ptr_array_add(paths, path_tidy(path));
    }
    free(script.data);
  }
}

static bool is_font(const char *path) {
  hb_blob_t *bytes = hb_blob_create_from_file(path);
  bool has_faces = hb_face_count(bytes) > 0;
  hb_blob_destroy(bytes);
  return has_faces;
}

/* An absolute path counts as outside, unless it may be how the probe names one of the assets. */
static bool is_inside(const Contents *contents, const char *path) {
  const char *assets = contents->roots.assets.text;
  if (*assets && string_starts_with(path, assets) && path[strlen(assets)] == '/')
    path += strlen(assets) + 1;
  return g_hash_table_contains(contents->by_name, path);
}

bool contents_add_fonts(Contents *contents, const char *tela, const char *probe, Problem *problem) {
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  probe_game(contents, tela, probe, paths);
  search_scripts(contents, paths);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < paths->len; i++) {
    char *path = paths->pdata[i];
    FilePath found;
    if (!g_hash_table_add(seen, path) || is_inside(contents, path) ||
        !file_find(&contents->roots, path, &found, &(Problem){0}))
      continue;
    if (!is_font(found.text)) {
      fprintf(stderr, "tela pack: warning: the game reads '%s', which is not packed\n", path);
      continue;
    }
    g_autofree char *name = path_of_copy(path);
    if (!name_fits_zip(name, problem)) return false;
    contents_add(contents, name, found.text);
  }
  return true;
}
