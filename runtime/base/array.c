#include "base/array.h"

#include <limits.h>
#include <string.h>

bool array_grow(void *items_address, int *capacity, size_t needed, size_t item_size) {
  if (needed > INT_MAX / 2) return false;
  size_t grown = *capacity < 8 ? 8 : 2 * (size_t)*capacity;
  if (grown < needed) grown = needed;

  void *items = NULL;
  memcpy(&items, items_address, sizeof items);
  items = realloc(items, grown * item_size);
  if (!items) return false;
  memcpy(items_address, &items, sizeof items);
  *capacity = (int)grown;
  return true;
}
