/* The other files of this copy of tela. They are found from the executable, in a build folder and
 * in an installation alike, so either can be moved. */
#pragma once
#include "files/files.h"

typedef enum { PART_MODULE, PART_PACKER, PART_SHARE, PART_TYPES } Part;

/* `file` is a path inside the part, or NULL for the part itself. */
bool part_find(Part part, const char *file, FilePath *found, Problem *problem);
