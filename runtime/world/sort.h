/* A stable radix sort, least significant digit first. */
#pragma once
#include <stdint.h>
#include <string.h>

#include "base/array.h"

typedef struct {
  uint64_t key;
  int value;
} SortItem;

typedef ARRAY(SortItem) SortList;

/* `spare` is room to work in. False when out of memory. */
bool sort_list(SortList *sorted, SortList *spare);

/* A key in the high 32 bits, and a value in the low ones. */
typedef uint64_t __attribute__((may_alias)) PackedItem;

/* The result is in `items` or in `spare`, whichever this returns. */
PackedItem *sort_packed(PackedItem *items, PackedItem *spare, int count);

/* A key that sorts as the number does. */
static inline uint32_t key_of_float(float value) {
  uint32_t bits = 0;
  value += 0.0F; /* -0 becomes 0 */
  memcpy(&bits, &value, sizeof bits);
  return bits >> 31 ? ~bits : bits | 1U << 31;
}
