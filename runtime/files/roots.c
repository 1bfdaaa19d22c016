/* Which file a game means by a path. */
#include <glib.h>
#include <string.h>

#include "base/strings.h"
#include "files/archive.h"

char *path_tidy(const char *path) {
  g_auto(GStrv) parts = g_strsplit_set(path, "/\\", -1);
  g_autoptr(GPtrArray) kept = g_ptr_array_new();
  for (char **part = parts; *part; part++) {
    if (!**part || string_equals(*part, ".")) continue;
    if (string_equals(*part, "..") && kept->len && !string_equals(kept->pdata[kept->len - 1], ".."))
      g_ptr_array_set_size(kept, (int)kept->len - 1);
    else g_ptr_array_add(kept, *part);
  }
  g_ptr_array_add(kept, NULL);
  g_autofree char *joined = g_strjoinv("/", (char **)kept->pdata);
  return g_strconcat(g_path_is_absolute(path) ? "/" : "", joined, NULL);
}

static bool join(FilePath *joined, const char *folder, const char *path, Problem *problem) {
  bool stands_alone = !*folder || string_equals(folder, ".") || g_path_is_absolute(path);
  g_autofree char *text = stands_alone ? g_strdup(path) : g_build_filename(folder, path, NULL);
  return path_set(joined, text, problem);
}

static bool has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && string_equals_ignoring_case(dot, extension);
}

/* `place` is the game's folder, or its script without the extension. */
static bool name_after(FileRoots *roots, const char *place, Problem *problem) {
  g_autofree char *whole = g_canonicalize_filename(place, NULL);
  g_autofree char *name = g_path_get_basename(whole);
  g_autofree char *parent = g_path_get_dirname(whole);
  if (string_ends_with(parent, "/scripts")) {
    g_autofree char *project = g_path_get_dirname(parent);
    g_autofree char *assets = g_build_filename("assets", name, NULL);
    if (!join(&roots->assets, project, assets, problem)) return false;
  }
  return path_set(&roots->name, name, problem);
}

static bool roots_for_script(FileRoots *roots, const char *script, Problem *problem) {
  g_autofree char *folder = g_path_get_dirname(script);
  g_autofree char *file = g_path_get_basename(script);
  g_autofree char *stem = g_strdup(script);
  if (has_extension(stem, ".lua")) *strrchr(stem, '.') = '\0';
  return join(&roots->script, "", script, problem) && path_set(&roots->folder, folder, problem) &&
         name_after(roots, string_equals(file, "main.lua") ? folder : stem, problem);
}

/* The folder in an archive, if there is just one beside loose files and what macOS adds. */
static char *only_folder(const char *archive) {
  g_auto(GStrv) names = folder_list(archive);
  g_autofree char *only = NULL;
  for (char **name = names; *name; name++) {
    g_autofree char *path = g_build_filename(archive, *name, NULL);
    if (**name == '.' || string_equals(*name, "__MACOSX") || file_kind(path) != FILE_FOLDER)
      continue;
    if (only) return NULL;
    only = g_steal_pointer(&path);
  }
  return g_steal_pointer(&only);
}

static bool holds_game(FileRoots *roots, const char *folder) {
  return folder && join(&roots->script, folder, "main.lua", &(Problem){0}) &&
         file_kind(roots->script.text) == FILE_PLAIN;
}

static bool roots_for_archive(FileRoots *roots, const char *archive, Problem *problem) {
  g_autofree char *folder = holds_game(roots, archive) ? g_strdup(archive) : only_folder(archive);
  if (!holds_game(roots, folder))
    return problem_set(problem,
                       "the archive '%s' is not a game: it has no main.lua at its top or in a "
                       "single top folder",
                       archive);
  g_autofree char *name = g_path_get_basename(folder);
  if (string_equals(folder, archive) &&
      (has_extension(name, ".zip") || has_extension(name, ".exe")))
    *strrchr(name, '.') = '\0';
  g_autofree char *beside = g_path_get_dirname(archive);
  return path_set(&roots->archive, archive, problem) && path_set(&roots->folder, folder, problem) &&
         path_set(&roots->assets, beside, problem) && path_set(&roots->name, name, problem);
}

bool roots_for_game(FileRoots *roots, const char *game, Problem *problem) {
  roots->assets.text[0] = roots->archive.text[0] = '\0';
  FileKind kind = file_kind(game);
  if (kind == FILE_MISSING)
    return problem_set(problem, "cannot find the game '%s': no such file or folder", game);
  if (kind == FILE_FOLDER) {
    if (!holds_game(roots, game))
      return problem_set(problem, "the folder '%s' is not a game: it has no main.lua", game);
    FilePath script = roots->script;
    return roots_for_script(roots, script.text, problem);
  }
  if (!has_extension(game, ".lua") && file_is_archive(game))
    return roots_for_archive(roots, game, problem);
  Problem cause;
  if (has_extension(game, ".zip") && !archive_enter(game, &(FilePath){0}, &cause))
    return problem_set(problem, "cannot open '%s': %s", game, cause.text);
  return roots_for_script(roots, game, problem);
}

/* An archive stands where the game's folder stood, so `..` leads to what lies beside it. */
static bool leaves_archive(const FileRoots *roots, const char *tidy) {
  return *roots->archive.text && string_starts_with(tidy, "../");
}

bool file_place(const FileRoots *roots, const char *path, FilePath *placed, Problem *problem) {
  g_autofree char *tidy = path_tidy(path);
  if (leaves_archive(roots, tidy))
    return join(placed, roots->assets.text, tidy + strlen("../"), problem);
  return join(placed, *roots->archive.text ? roots->assets.text : roots->folder.text, tidy,
              problem);
}

char *path_of_copy(const char *tidy) {
  g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, tidy, -1);
  g_autofree char *name = g_path_get_basename(tidy);
  return g_strdup_printf("tela-fonts/%.12s-%s", hash, name);
}

static bool find_copy(const FileRoots *roots, const char *tidy, FilePath *found) {
  if (!*roots->archive.text) return false;
  g_autofree char *copy = path_of_copy(tidy);
  return join(found, roots->folder.text, copy, &(Problem){0}) &&
         file_kind(found->text) == FILE_PLAIN;
}

bool file_find(const FileRoots *roots, const char *path, FilePath *found, Problem *problem) {
  g_autofree char *tidy = path_tidy(path);
  if (find_copy(roots, tidy, found)) return true;
  bool has_one_place =
      !*roots->assets.text || g_path_is_absolute(tidy) || leaves_archive(roots, tidy);
  if (!(has_one_place ? file_place(roots, path, found, problem)
                      : join(found, roots->folder.text, tidy, problem)))
    return false;
  FileKind kind = file_kind(*found->text ? found->text : ".");
  if (kind == FILE_PLAIN) return true;

  FilePath first = *found;
  if (!has_one_place) {
    if (!join(found, roots->assets.text, tidy, problem)) return false;
    if (file_kind(found->text) == FILE_PLAIN) return true;
  }
  if (kind != FILE_MISSING)
    return problem_set(problem, "'%s' is %s, not a file", path,
                       kind == FILE_FOLDER ? "a folder" : "a device or a pipe");
  return problem_set(problem, "cannot find '%s' (looked for %s%s%s)", path, first.text,
                     has_one_place ? "" : " and ", has_one_place ? "" : found->text);
}
