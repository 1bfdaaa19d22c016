/* Lets libsndfile read and write bytes in memory. */
#pragma once
#include <sndfile.h>

#include "base/array.h"

/* Must stay at one address while it is open. For reading, only `items` and `count` matter. */
typedef struct {
  ARRAY(unsigned char) bytes;
  sf_count_t position;
} MemoryFile;

SNDFILE *memory_file_open(MemoryFile *memory, int mode, SF_INFO *info);
