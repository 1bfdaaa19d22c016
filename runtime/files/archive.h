/* Zip files as folders, through PhysicsFS: `game.zip/art/a.png` names a file inside one. An
 * executable with a zip appended is one too. For files.c, which the rest of tela asks. */
#pragma once
#include "files/files.h"

/* Opens the archive that `path` is or leads into, and names the same thing for the functions
 * below. It stays open until the file changes. */
bool archive_enter(const char *path, FilePath *member, Problem *problem);

/* The file on the disk that `path` is or leads into, or NULL. The caller frees it. */
char *archive_holding(const char *path);

FileKind archive_kind(const FilePath *member, uint64_t *size);
char **archive_list(const FilePath *member);

/* Enters the archive too. Fails if what it read does not have its checksum. */
bool archive_read(const char *path, Bytes into, Problem *problem);
