#include "base/bytes.h"

#include <string.h>

int bytes_compare(Bytes a, Bytes b) {
  size_t shared = a.size < b.size ? a.size : b.size;
  int order = shared ? memcmp(a.data, b.data, shared) : 0;
  return order ? order : (a.size > b.size) - (a.size < b.size);
}

bool bytes_take(Bytes *rest, void *to, size_t size) {
  if (size > rest->size) return false;
  memcpy(to, rest->data, size);
  bytes_skip(rest, size);
  return true;
}

bool bytes_have(Bytes bytes, size_t offset, const char *text) {
  size_t length = strlen(text);
  return offset + length <= bytes.size && memcmp(bytes.data + offset, text, length) == 0;
}

uint32_t bytes_number(Bytes bytes, size_t offset, int size, bool is_big_endian) {
  uint32_t number = 0;
  for (int i = 0; i < size && offset + size <= bytes.size; i++)
    number = number << 8 | bytes.data[offset + (is_big_endian ? i : size - 1 - i)];
  return number;
}
