#include "files/output_file.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/strings.h"

/* Renaming over one of these would replace it, not write to it. */
static bool is_stream(const char *name) {
  return file_kind(name) == FILE_SPECIAL || string_starts_with(name, "/dev/std") ||
         string_starts_with(name, "/dev/fd/");
}

static void note(OutputFile *file, bool succeeded) {
  if (!succeeded && !file->error) file->error = errno ? errno : EIO;
}

static void open_partial(OutputFile *file) {
  struct stat status;
  bool exists = stat(file->name, &status) == 0;
  if (!*file->name) file->error = ENOENT;
  else if (exists && S_ISDIR(status.st_mode)) file->error = EISDIR;
  else note(file, !exists || access(file->name, W_OK) == 0);
  if (file->error) return;
  g_autofree char *linked = realpath(file->name, NULL);
  file->path = g_strdup(linked ? linked : file->name);
  file->partial = g_strconcat(file->path, ".part", NULL);
  file->stream = fopen(file->partial, "wbe");
  if (file->stream && exists) fchmod(fileno(file->stream), status.st_mode & 0777);
}

static void forget(OutputFile *file) {
  g_free(file->path);
  g_free(file->partial);
  g_free(file->earlier);
  *file = (OutputFile){0};
}

bool output_open(OutputFile *file, const char *name, Problem *problem) {
  *file = (OutputFile){.name = name};
  if (is_stream(name)) file->stream = fopen(name, "abe");
  else open_partial(file);
  if (file->stream) return true;
  note(file, false);
  cannot_write(problem, name, file->error);
  forget(file);
  return false;
}

bool output_publish(OutputFile *file, Problem *problem) {
  if (!output_flush(file, problem)) return false;
  if (!file->partial) return true;
  file->earlier = g_strconcat(file->path, ".earlier", NULL);
  if (rename(file->path, file->earlier) != 0) g_clear_pointer(&file->earlier, g_free);
  note(file, rename(file->partial, file->path) == 0);
  if (!file->error) g_clear_pointer(&file->partial, g_free);
  return output_flush(file, problem);
}

void output_write(OutputFile *file, const void *data, size_t size) {
  if (size > 0) note(file, fwrite(data, 1, size, file->stream) == size);
}

bool output_flush(OutputFile *file, Problem *problem) {
  note(file, fflush(file->stream) == 0);
  return !file->error || cannot_write(problem, file->name, file->error);
}

static void undo(OutputFile *file) {
  if (file->partial) unlink(file->partial);
  if (file->earlier) rename(file->earlier, file->path);
}

bool output_close(OutputFile *file, Problem *problem) {
  if (!file->stream) return true;
  note(file, fclose(file->stream) == 0);
  if (!file->error && file->partial) note(file, rename(file->partial, file->path) == 0);
  bool succeeded = !file->error || cannot_write(problem, file->name, file->error);
  if (!succeeded) undo(file);
  else if (file->earlier) unlink(file->earlier);
  forget(file);
  return succeeded;
}

void output_discard(OutputFile *file) {
  if (!file->stream) return;
  fclose(file->stream);
  undo(file);
  forget(file);
}

bool output_check(const char *name, Problem *problem) {
  if (is_stream(name)) return access(name, W_OK) == 0 || cannot_write(problem, name, errno);
  OutputFile file;
  bool is_open = output_open(&file, name, problem);
  output_discard(&file);
  return is_open;
}
