/* Growing arrays. All zero is an empty one; running out of memory leaves the contents whole. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(fixed_array) ((int)(sizeof(fixed_array) / sizeof((fixed_array)[0])))

#define ARRAY(Item) \
  struct { \
    Item *items; \
    int count, capacity; \
  }

/* Makes room for `more` items. False when out of memory. */
#define ARRAY_RESERVE(array, more) \
  ((array)->capacity - (array)->count >= (more) || \
   array_grow(&(array)->items, &(array)->capacity, (size_t)(array)->count + (size_t)(more), \
              sizeof((array)->items[0])))

/* False when out of memory. */
#define ARRAY_PUSH(array, ...) \
  (ARRAY_RESERVE(array, 1) && ((array)->items[(array)->count++] = (__VA_ARGS__), true))

#define ARRAY_FREE(array) \
  (free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

bool array_grow(void *items_address, int *capacity, size_t needed, size_t item_size);
