/* Reading and writing by full path. roots.c decides which path a game means. */
#include "files/files.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/strings.h"
#include "files/archive.h"

bool path_set(FilePath *path, const char *text, Problem *problem) {
  if (string_copy(path->text, text, sizeof path->text)) return true;
  return problem_set(problem, "the path '%.60s...' is too long", text);
}

static bool leads_through_file(const char *path) {
  return access(path, F_OK) != 0 && errno == ENOTDIR;
}

static FileKind inspect(const char *path, uint64_t *size) {
  FilePath member;
  struct stat status;
  if (stat(path, &status) != 0)
    return errno == ENOTDIR && archive_enter(path, &member, &(Problem){0})
               ? archive_kind(&member, size)
               : FILE_MISSING;
  *size = (uint64_t)status.st_size;
  return S_ISREG(status.st_mode)   ? FILE_PLAIN
         : S_ISDIR(status.st_mode) ? FILE_FOLDER
                                   : FILE_SPECIAL;
}

FileKind file_kind(const char *path) { return inspect(path, &(uint64_t){0}); }

uint64_t file_size(const char *path) {
  uint64_t size = 0;
  inspect(path, &size);
  return size;
}

bool file_is_archive(const char *path) {
  return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
         archive_enter(path, &(FilePath){0}, &(Problem){0});
}

static int compare_names(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

char **folder_list(const char *path) {
  FilePath member;
  char **names = archive_enter(path, &member, &(Problem){0}) ? archive_list(&member) : NULL;
  if (!names) {
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name = NULL; folder && (name = g_dir_read_name(folder));)
      g_strv_builder_add(found, name);
    names = g_strv_builder_end(found);
  }
  qsort(names, g_strv_length(names), sizeof *names, compare_names);
  return names;
}

uint64_t file_stamp(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) {
    g_autofree char *archive = errno == ENOTDIR ? archive_holding(path) : NULL;
    if (!archive || stat(archive, &status) != 0) return 0;
  }
  uint64_t changed = (uint64_t)status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec;
  return (changed * 31 + status.st_ino) * 31 + status.st_size;
}

static bool read_member(const char *path, size_t size, Bytes *bytes, Problem *problem) {
  Problem cause = {OUT_OF_MEMORY};
  *bytes = (Bytes){calloc(size + 1, 1), size};
  if (bytes->data && archive_read(path, *bytes, &cause)) return true;
  free(bytes->data);
  return problem_set(problem, "cannot read '%s': %s", path, cause.text);
}

/* GLib's message ends with the cause, after words that may name a temporary file. */
static bool fail_with(Problem *problem, const char *verb, const char *path, const GError *error) {
  const char *colon = g_strrstr(error->message, ": "), *cause = colon ? colon + 2 : error->message;
  if (g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOMEM)) cause = OUT_OF_MEMORY;
  return problem_set(problem, "cannot %s '%s': %s", verb, path, cause);
}

bool file_read(const char *path, Bytes *bytes, Problem *problem) {
  uint64_t size = file_size(path);
  if (size > FILE_MAX_SIZE) return problem_set(problem, "cannot read '%s': it is over 2 GB", path);
  if (leads_through_file(path)) return read_member(path, size, bytes, problem);
  g_autoptr(GError) error = NULL;
  char *data = NULL;
  if (!g_file_get_contents(path, &data, &bytes->size, &error))
    return fail_with(problem, "read", path, error);
  bytes->data = (uint8_t *)data;
  return true;
}
