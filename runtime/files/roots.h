/* Which file a game means by a path. */
#pragma once
#include "files/files.h"

/* Where relative paths start. All zero means the working directory. */
typedef struct {
  FilePath folder;  /* the game's own */
  FilePath assets;  /* the second place: assets/NAME, an archive's folder, or none */
  FilePath archive; /* the file that is the game, if it came as one */
  FilePath script;  /* what the game starts with */
  FilePath name;    /* names its saves: its file or folder name, or the window's `id` */
} FileRoots;

/* `game` is a script, a folder with main.lua, or an archive of such a folder or of its contents.
 * An archive is mounted. */
bool roots_for_game(FileRoots *roots, const char *game, Problem *problem);

/* Where a game's `path` is read. The problem says where it looked. */
bool file_find(const FileRoots *roots, const char *path, FilePath *found, Problem *problem);

/* Where a game's `path` is written. */
bool file_place(const FileRoots *roots, const char *path, FilePath *placed, Problem *problem);

/* Where a packed game keeps its copy of a font from outside its folder. `path` is normalised. */
FilePath path_of_packed_font(const char *path);
