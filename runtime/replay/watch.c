#include "replay/watch.h"

#include <glib.h>

#include "base/array.h"
#include "os/os.h"

void watch_file(Watch *watch, const char *path) {
  if (!watch->stamps)
    watch->stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  uint64_t stamp = file_kind(path) == FILE_FOLDER ? 0 : file_stamp(path);
  if (stamp || file_kind(path) == FILE_MISSING)
    g_hash_table_insert(watch->stamps, g_strdup(path), g_memdup2(&stamp, sizeof stamp));
}

void watch_game_path(Watch *watch, const FileRoots *roots, const char *path) {
  g_autofree char *tidy = path_tidy(path);
  if (g_path_is_absolute(tidy)) {
    watch_file(watch, tidy);
    return;
  }
  const FilePath *places[] = {&roots->folder, &roots->assets};
  for (int i = 0; i < COUNT_OF(places) && *places[i]->text; i++) {
    g_autofree char *whole = g_build_filename(places[i]->text, tidy, NULL);
    watch_file(watch, whole);
  }
}

static void look_at(void *path, void *value, void *differs) {
  uint64_t *stamp = value, now = file_stamp(path);
  *(bool *)differs |= now != *stamp;
  *stamp = now;
}

bool watch_poll(Watch *watch) {
  double now = clock_seconds();
  if (watch->has_changed || !watch->stamps || now - watch->looked_at < WATCH_INTERVAL)
    return watch->has_changed;
  watch->looked_at = now;
  bool differs = false;
  g_hash_table_foreach(watch->stamps, look_at, &differs);
  watch->has_changed = watch->is_settling && !differs;
  watch->is_settling = differs;
  return watch->has_changed;
}

void watch_clear(Watch *watch) {
  if (watch->stamps) g_hash_table_destroy(watch->stamps);
  *watch = (Watch){0};
}
