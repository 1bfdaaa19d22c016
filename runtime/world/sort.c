#include "world/sort.h"

enum { NARROW_DIGIT = 8, WIDE_DIGIT = 11 }; /* in bits */

static inline uint64_t key_at(const char *items, size_t size, int index) {
  return *(const PackedItem *)(items + index * size);
}

/* The key bits that differ between items, or 0 if they are in order already. */
static inline uint64_t bits_to_sort(const void *items, size_t size, int count, uint64_t key_mask) {
  uint64_t varying = 0;
  int sorted = 1;
  while (sorted < count &&
         (key_at(items, size, sorted - 1) & key_mask) <= (key_at(items, size, sorted) & key_mask))
    sorted++;
  if (sorted >= count) return 0;
  for (int i = 1; i < count; i++) varying |= key_at(items, size, i) ^ key_at(items, size, 0);
  return varying & key_mask;
}

/* Each item starts with its key. Returns the buffer that holds the result. */
__attribute__((always_inline)) static inline void *radix_sort(char *from, char *to, size_t size,
                                                              int count, uint64_t varying) {
  int bits = count > 1 << WIDE_DIGIT ? WIDE_DIGIT : NARROW_DIGIT, mask = (1 << bits) - 1;
  while (varying) {
    int shift = __builtin_ctzll(varying), starts[(1 << WIDE_DIGIT) + 1];
    memset(starts, 0, (mask + 2) * sizeof(int));
    varying &= ~((uint64_t)mask << shift);
    for (int i = 0; i < count; i++) starts[(key_at(from, size, i) >> shift & mask) + 1]++;
    for (int digit = 1; digit <= mask; digit++) starts[digit] += starts[digit - 1];
    for (int i = 0; i < count; i++)
      memcpy(to + starts[key_at(from, size, i) >> shift & mask]++ * size, from + i * size, size);
    char *sorted = to;
    to = from;
    from = sorted;
  }
  return from;
}

bool sort_list(SortList *list, SortList *spare) {
  int count = list->count;
  uint64_t varying = bits_to_sort(list->items, sizeof(SortItem), count, UINT64_MAX);
  if (!varying) return true;
  spare->count = 0;
  if (!ARRAY_RESERVE(spare, count)) return false;
  spare->count = count;
  if (radix_sort((char *)list->items, (char *)spare->items, sizeof(SortItem), count, varying) ==
      spare->items) {
    SortList sorted = *spare;
    *spare = *list;
    *list = sorted;
  }
  return true;
}

PackedItem *sort_packed(PackedItem *items, PackedItem *spare, int count) {
  uint64_t varying = bits_to_sort(items, sizeof *items, count, UINT64_MAX << 32);
  return radix_sort((char *)items, (char *)spare, sizeof *items, count, varying);
}
