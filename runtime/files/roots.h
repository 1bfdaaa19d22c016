/* Which file a game means by a path. */
#pragma once
#include "files/files.h"

#define ORIGIN_FILE ".tela-origin" /* in a packed game, in hex */

/* Where a game is, and where its relative paths start. All zero means the working directory. */
typedef struct {
  FilePath folder;  /* the game's own */
  FilePath assets;  /* the second place: assets/NAME, an archive's folder, or none */
  FilePath archive; /* the file that is the game, if it came as one */
  FilePath script;  /* what the game starts with */
  FilePath name;    /* names its saves: its file or folder name, or the window's `id` */
  bool has_id;
  FilePath place;  /* the script or the archive, from the real folder that holds it */
  uint64_t origin; /* a hash of that place; a packed game has that of the game it was made from */
  bool is_packed;  /* so its origin is not its own */
} FileRoots;

/* `game` is a script, a folder with main.lua, or an archive of such a folder or of its contents.
 * An archive is mounted. */
bool roots_for_game(FileRoots *roots, const char *game, Problem *problem);

/* For the game that `parent` calls `path`, which may lie inside its archive. */
bool roots_for_launch(FileRoots *roots, const FileRoots *parent, const char *path,
                      Problem *problem);

/* Where a game's `path` is read. The problem says where it looked. */
bool file_find(const FileRoots *roots, const char *path, FilePath *found, Problem *problem);

/* Where a game's `path` is written. */
bool file_place(const FileRoots *roots, const char *path, FilePath *placed, Problem *problem);

/* Where a packed game keeps its copy of a font from outside its folder. `path` is normalised. */
FilePath path_of_packed_font(const char *path);
