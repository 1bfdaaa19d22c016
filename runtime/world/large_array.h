/* Growth in small steps, for the arrays that have an item for every entity, where doubling would
 * waste too much. */
#pragma once
#include "base/array.h"

/* Like array_grow. A large block grows by moving pages, so small steps are cheap. */
static inline bool grow_by_small_steps(void *items_address, int *capacity, size_t needed,
                                       size_t item_size) {
  int grown = 0;
  if (!array_grow(items_address, &grown, needed + needed / 32 + 16, item_size)) return false;
  *capacity = grown;
  return true;
}

/* Makes room for `total` items in all. False when out of memory. */
#define ARRAY_FIT(array, total) \
  ((array)->capacity >= (total) || \
   grow_by_small_steps(&(array)->items, &(array)->capacity, (total), sizeof((array)->items[0])))
