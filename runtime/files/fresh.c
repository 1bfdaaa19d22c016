#include "files/fresh.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <sys/stat.h>

bool path_is_taken(const char *path) { return lstat(path, &(struct stat){0}) == 0; }

bool file_create(const char *path, const char *data, size_t size, Problem *problem) {
  g_autofree char *folder = g_path_get_dirname(path);
  FILE *file = g_mkdir_with_parents(folder, 0777) == 0 ? fopen(path, "wbxe") : NULL;
  if (!file) return cannot_write(problem, path, errno);
  bool is_written = fwrite(data, 1, size, file) == size;
  if (fclose(file) == 0 && is_written) return true;
  cannot_write(problem, path, errno);
  remove(path);
  return false;
}
