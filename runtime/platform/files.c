#include "platform/files.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool join(FilePath *joined, const char *folder, const char *path, Problem *problem) {
  while (path[0] == '.' && path[1] == '/' && path[2] != '/') path += 2;
  bool stands_alone = !*folder || strcmp(folder, ".") == 0 || g_path_is_absolute(path);
  g_autofree char *text = stands_alone ? g_strdup(path) : g_build_filename(folder, path, NULL);
  if (g_strlcpy(joined->text, text, sizeof joined->text) < sizeof joined->text) return true;
  return problem_set(problem, "the path '%.60s...' is too long", path);
}

static bool is_folder(const char *path) { return g_file_test(path, G_FILE_TEST_IS_DIR); }
static bool is_file(const char *path) {
  return g_file_test(path, G_FILE_TEST_EXISTS) && !is_folder(path);
}

/* `place` is the game's folder, or its script without the extension. */
static bool name_after(FileRoots *roots, const char *place, Problem *problem) {
  g_autofree char *whole = g_canonicalize_filename(place, NULL);
  g_autofree char *name = g_path_get_basename(whole);
  g_autofree char *parent = g_path_get_dirname(whole);
  if (g_str_has_suffix(parent, "/scripts")) {
    g_autofree char *project = g_path_get_dirname(parent);
    g_autofree char *assets = g_build_filename("assets", name, NULL);
    if (!join(&roots->assets, project, assets, problem)) return false;
  }
  return join(&roots->name, "", name, problem);
}

bool roots_for_game(FileRoots *roots, const char *game, Problem *problem) {
  roots->assets.text[0] = '\0';
  if (!g_file_test(game, G_FILE_TEST_EXISTS))
    return problem_set(problem, "cannot find the game '%s': no such file or folder", game);
  bool has_folder = is_folder(game);
  if (!join(&roots->script, has_folder ? game : "", has_folder ? "main.lua" : game, problem))
    return false;
  if (!is_file(roots->script.text))
    return problem_set(problem, "the folder '%s' is not a game: it has no main.lua", game);

  g_autofree char *folder = g_path_get_dirname(roots->script.text);
  g_autofree char *file = g_path_get_basename(roots->script.text);
  g_autofree char *stem = g_strdup(roots->script.text);
  if (g_str_has_suffix(stem, ".lua")) *strrchr(stem, '.') = '\0';
  return join(&roots->folder, "", folder, problem) &&
         name_after(roots, strcmp(file, "main.lua") == 0 ? folder : stem, problem);
}

bool file_find(const FileRoots *roots, const char *path, FilePath *found, Problem *problem) {
  if (!file_place(roots, path, found, problem)) return false;
  if (is_file(found->text)) return true;
  if (!*roots->assets.text || g_path_is_absolute(path))
    return problem_set(problem, "cannot find '%s' (looked for %s)", path, found->text);

  FilePath first = *found;
  if (!join(found, roots->assets.text, path, problem)) return false;
  return is_file(found->text) || problem_set(problem, "cannot find '%s' (looked for %s and %s)",
                                             path, first.text, found->text);
}

bool file_place(const FileRoots *roots, const char *path, FilePath *placed, Problem *problem) {
  return join(placed, roots->folder.text, path, problem);
}

uint64_t file_stamp(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return 0;
  uint64_t changed = (uint64_t)status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec;
  return (changed * 31 + status.st_ino) * 31 + status.st_size;
}

bool file_read(const char *path, Bytes *bytes, Problem *problem) {
  g_autoptr(GError) error = NULL;
  char *data = NULL;
  if (!g_file_get_contents(path, &data, &bytes->size, &error))
    return problem_set(problem, "%s", error->message);
  bytes->data = (uint8_t *)data;
  return true;
}

static bool write_in_place(const char *path, const void *data, size_t size) {
  FILE *file = fopen(path, "wb");
  if (!file) return false;
  bool written = fwrite(data, 1, size, file) == size;
  return fclose(file) == 0 && written;
}

bool file_write(const char *path, const void *data, size_t size, Problem *problem) {
  /* Renaming over a device, a pipe or a link would replace it, not write to it. */
  if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
    return write_in_place(path, data, size) ||
           problem_set(problem, "cannot write '%s': %s", path, g_strerror(errno));
  }
  g_autofree char *linked = realpath(path, NULL);
  g_autoptr(GError) error = NULL;
  if (g_file_set_contents(linked ? linked : path, data, (gssize)size, &error)) return true;
  const char *cause = strrchr(error->message, ':'); /* the rest names a temporary file */
  return problem_set(problem, "cannot write '%s'%s", path, cause ? cause : "");
}
