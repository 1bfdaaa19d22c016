/* Tells when one of some files changes, appears or goes. It looks by name, so it also sees an
 * editor that saves by renaming. */
#pragma once
#include "files/roots.h"

#define WATCH_INTERVAL 0.04 /* seconds */

typedef struct {
  char *path;
  uint64_t stamp;
} WatchedFile;

/* All zero to start with. */
typedef struct {
  ARRAY(WatchedFile) files;
  double looked_at;
  bool is_full, is_settling, has_changed;
} Watch;

/* Call these before reading the file, so that no save falls in between. */
void watch_file(Watch *watch, const char *path);
void watch_game_path(Watch *watch, const FileRoots *roots, const char *path); /* in each place */

/* Cheap enough for every frame. True from when the files have changed and then kept still. */
bool watch_poll(Watch *watch);

void watch_clear(Watch *watch);
