/* Finding, reading and writing a game's files. Whatever reads takes a path that leads into a zip,
 * such as `game.zip/art/a.png`, so never hand a found path to a library: hand it the bytes. */
#pragma once
#include "files/output_file.h"

enum { FILE_MAX_SIZE = INT32_MAX };

/* Where relative paths start. All zero means the working directory. */
typedef struct {
  FilePath folder;  /* the game's own */
  FilePath assets;  /* the second place: assets/NAME, an archive's folder, or none */
  FilePath archive; /* the file that is the game, if it came as one */
  FilePath script;  /* what the game starts with */
  FilePath name;    /* names its saves: its file or folder name, or the window's `id` */
} FileRoots;

/* `game` is a script, a folder with main.lua, or an archive of such a folder or of its contents. */
bool roots_for_game(FileRoots *roots, const char *game, Problem *problem);

/* The problem says where it looked. */
bool file_find(const FileRoots *roots, const char *path, FilePath *found, Problem *problem);

/* Where a packed game keeps its copy of a font from outside its folder. The caller frees it. */
char *path_of_copy(const char *tidy);

/* Where a game's `path` is written. */
bool file_place(const FileRoots *roots, const char *path, FilePath *placed, Problem *problem);

/* Differs once the file has changed. */
uint64_t file_stamp(const char *path);

bool file_read(const char *path, Bytes *bytes, Problem *problem);

FileKind file_kind(const char *path);
uint64_t file_size(const char *path); /* 0 if it is missing */

/* True for a zip, and for an executable with one appended. */
bool file_is_archive(const char *path);

/* The names in a folder, in the order of their bytes; never NULL. Free them with g_strfreev. */
char **folder_list(const char *path);

/* Turns backslashes round and resolves `.` and `..` by the text alone. The caller frees it. */
char *path_tidy(const char *path);

bool path_set(FilePath *path, const char *text, Problem *problem);
