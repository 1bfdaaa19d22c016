/* Lets libsndfile read and write bytes in memory. */
#pragma once
#include <sndfile.h>

#include "base/array.h"

/* Must stay at one address while it is open. For reading, only `items` and `count` matter. */
typedef struct {
  ARRAY(unsigned char) bytes;
  sf_count_t position;
  sf_count_t excess; /* it claims to be this much longer, but reading stops at the real end */
} MemoryFile;

SNDFILE *memory_file_open(MemoryFile *memory, int mode, SF_INFO *info);
