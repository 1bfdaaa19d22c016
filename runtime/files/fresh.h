/* Writing where nothing was. */
#pragma once
#include "files/files.h"

/* True for anything, even a link that leads nowhere. */
bool path_is_taken(const char *path);

/* Makes the file's folders too. Fails if the path is taken, and leaves no half-written file. */
bool file_create(const char *path, const char *data, size_t size, Problem *problem);
