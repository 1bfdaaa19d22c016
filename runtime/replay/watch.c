#include "replay/watch.h"

#include "base/strings.h"

enum { MOST_WATCHED = 20000 };

void watch_file(Watch *watch, const char *path) {
  FileStatus status = file_status(path);
  if (status.kind == FILE_FOLDER || watch->is_full) return;
  for (int i = 0; i < watch->files.count; i++)
    if (string_equals(watch->files.items[i].path, path)) {
      watch->files.items[i].stamp = status.stamp;
      return;
    }
  bool has_room = watch->files.count < MOST_WATCHED && ARRAY_RESERVE(&watch->files, 1);
  char *copy = has_room ? malloc(strlen(path) + 1) : NULL;
  watch->is_full = !copy;
  if (copy)
    watch->files.items[watch->files.count++] =
        (WatchedFile){memcpy(copy, path, strlen(path) + 1), status.stamp};
  else
    fprintf(stderr, "tela: warning: --watch follows only the first %d paths\n", watch->files.count);
}

void watch_game_path(Watch *watch, const FileRoots *roots, const char *path) {
  FilePath places[MOST_PLACES];
  int count = file_places(roots, path, places, &(Problem){0});
  for (int i = 0; i < count; i++) watch_file(watch, places[i].text);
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
