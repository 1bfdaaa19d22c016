#include "replay/watch.h"

#include "base/strings.h"

/* With no memory for it, a file just goes unwatched. */
void watch_file(Watch *watch, const char *path) {
  FileStatus status = file_status(path);
  if (status.kind == FILE_FOLDER) return;
  for (int i = 0; i < watch->files.count; i++)
    if (string_equals(watch->files.items[i].path, path)) {
      watch->files.items[i].stamp = status.stamp;
      return;
    }
  WatchedFile file = {malloc(strlen(path) + 1), status.stamp};
  if (file.path && ARRAY_PUSH(&watch->files, file)) memcpy(file.path, path, strlen(path) + 1);
  else free(file.path);
}

void watch_game_path(Watch *watch, const FileRoots *roots, const char *path) {
  const FilePath *places[] = {&roots->folder, &roots->assets};
  FilePath whole;
  Problem ignored;
  for (int i = 0; i < COUNT_OF(places) && *places[i]->text; i++)
    if (path_normalise(&whole, path, &ignored) &&
        path_join(&whole, places[i]->text, whole.text, &ignored))
      watch_file(watch, whole.text);
}

bool watch_poll(Watch *watch) {
  double now = clock_seconds();
  if (watch->has_changed || now - watch->looked_at < WATCH_INTERVAL) return watch->has_changed;
  watch->looked_at = now;
  bool differs = false;
  for (int i = 0; i < watch->files.count; i++) {
    WatchedFile *file = &watch->files.items[i];
    uint64_t stamp = file_stamp(file->path);
    differs |= stamp != file->stamp;
    file->stamp = stamp;
  }
  watch->has_changed = watch->is_settling && !differs;
  watch->is_settling = differs;
  return watch->has_changed;
}

void watch_clear(Watch *watch) {
  for (int i = 0; i < watch->files.count; i++) free(watch->files.items[i].path);
  ARRAY_FREE(&watch->files);
  *watch = (Watch){0};
}
