#include "platform/audio_memory.h"

#include <glib.h>
#include <string.h>

static sf_count_t length(void *self) {
  const MemoryFile *memory = self;
  return memory->bytes.count + memory->excess;
}

static sf_count_t tell(void *self) { return ((MemoryFile *)self)->position; }

static sf_count_t seek(sf_count_t offset, int whence, void *self) {
  sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(self) : length(self);
  if (offset < -from || offset > SF_COUNT_MAX - from) return -1;
  return ((MemoryFile *)self)->position = from + offset;
}

static sf_count_t read_bytes(void *into, sf_count_t count, void *self) {
  MemoryFile *memory = self;
  if (memory->position > memory->bytes.count && memory->position + count == length(self)) {
    memset(into, 0, count); /* an MP3 decoder looks for a tag at the claimed end */
    memory->position += count;
    return count;
  }
  count = MIN(count, memory->bytes.count - memory->position);
  if (count <= 0) return 0;
  memcpy(into, memory->bytes.items + memory->position, count);
  memory->position += count;
  return count;
}

static sf_count_t write_bytes(const void *from, sf_count_t count, void *self) {
  MemoryFile *memory = self;
  sf_count_t more = MAX(0, memory->position + count - memory->bytes.count);
  if (count <= 0 || !ARRAY_RESERVE(&memory->bytes, more)) return 0;
  memcpy(memory->bytes.items + memory->position, from, count);
  memory->position += count;
  memory->bytes.count += (int)more;
  return count;
}

SNDFILE *memory_file_open(MemoryFile *memory, int mode, SF_INFO *info) {
  SF_VIRTUAL_IO calls = {length, seek, read_bytes, write_bytes, tell};
  return sf_open_virtual(&calls, mode, info, memory);
}
