/* A run of bytes, and reading from one without going past its end. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/strings.h"

/* It owns nothing, unless the function that gave it says that the caller frees `data`. */
typedef struct {
  union {
    uint8_t *data;
    const char *text; /* the same bytes; no zero need end them */
  };
  size_t size;
} Bytes;

static inline Bytes bytes_of(const void *data, size_t size) {
  return (Bytes){(uint8_t *)data, size};
}

/* Drops `count` bytes from the front. */
static inline void bytes_skip(Bytes *rest, size_t count) {
  rest->data += count;
  rest->size -= count;
}

/* The byte at `offset`, or 0 past the end. */
static inline int bytes_at(Bytes bytes, size_t offset) {
  return offset < bytes.size ? bytes.data[offset] : 0;
}

static inline void bytes_skip_spaces(Bytes *rest) {
  while (ascii_is_space(bytes_at(*rest, 0))) bytes_skip(rest, 1);
}

/* As strcmp orders strings. */
int bytes_compare(Bytes a, Bytes b);

/* Moves `size` bytes from the front of `rest`, if it has that many. */
bool bytes_take(Bytes *rest, void *to, size_t size);

bool bytes_have(Bytes bytes, size_t offset, const char *text);

/* Reads an unsigned number of up to 4 bytes. 0 past the end. */
uint32_t bytes_number(Bytes bytes, size_t offset, int size, bool is_big_endian);
