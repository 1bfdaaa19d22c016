/* A run of bytes, and reading from one without going past its end. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The caller frees `data`. */
typedef struct {
  uint8_t *data;
  size_t size;
} Bytes;

/* Moves `size` bytes from the front of `rest`, if it has that many. */
bool bytes_take(Bytes *rest, void *to, size_t size);

bool bytes_have(Bytes bytes, size_t offset, const char *text);

/* Of up to 4 bytes. 0 past the end. */
uint32_t bytes_number(Bytes bytes, size_t offset, int size, bool is_big_endian);
