/* Files that must outlast a crash, a power cut and a second copy of the game. */
#pragma once
#include "files/files.h"

/* Where `tela/PLACE/FILE` lies in the user's data folder. Creates nothing. */
bool user_data_path(const char *place, const char *file, FilePath *path, Problem *problem);

/* Reads up to `size` bytes from the start of a file, and returns how many. */
size_t file_peek(const char *path, void *to, size_t size);

/* False only if it is surely not there, as against out of reach. */
bool file_may_exist(const char *path);

/* Waits, for some seconds at most, to be the only writer of `path`, and makes its folder. The lock
 * also ends with the process. */
bool file_lock(const char *path, int *lock, Problem *problem);
void file_unlock(int lock);

typedef enum { REACH_CACHE, REACH_DISK } Reach;

/* Readers see the old file or the new one, whole. The caller holds a lock, which lets the temporary
 * file have one name, so that crashes never pile them up. */
bool file_replace(const char *path, Bytes bytes, Reach reach, Problem *problem);
