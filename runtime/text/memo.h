/* Memoisation: a cache from bytes to bytes in one fixed block, which forgets everything when it is
 * full. */
#pragma once
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum { MEMO_SLOTS = 1 << 15, MEMO_BYTES = 4 << 20 };

/* All zero is an empty one. */
typedef struct {
  struct MemoBlock {
    struct MemoSlot {
      uint32_t key, key_size; /* a size of 0 marks a free slot */
    } slots[MEMO_SLOTS];
    _Alignas(8) uint8_t bytes[MEMO_BYTES]; /* each key, then its value */
  } * block;
  size_t used;
  int count;
} Memo;

static inline size_t memo_aligned(size_t size) { return (size + 7) / 8 * 8; }

/* The slot that holds the key, or else the free one where it belongs. */
static inline struct MemoSlot *memo_slot(const Memo *memo, const void *key, size_t key_size) {
  for (size_t at = XXH3_64bits(key, key_size);; at++) {
    struct MemoSlot *slot = &memo->block->slots[at % MEMO_SLOTS];
    if (slot->key_size == 0 ||
        (slot->key_size == key_size && memcmp(memo->block->bytes + slot->key, key, key_size) == 0))
      return slot;
  }
}

/* The value, which lasts until the next memo_add, or NULL. A key must have no padding. */
static inline void *memo_find(const Memo *memo, const void *key, size_t key_size) {
  if (!memo->block) return NULL;
  const struct MemoSlot *slot = memo_slot(memo, key, key_size);
  return slot->key_size ? memo->block->bytes + slot->key + memo_aligned(key_size) : NULL;
}

/* Room for the value of a new key. NULL when out of memory, or if it could never fit. */
void *memo_add(Memo *memo, const void *key, size_t key_size, size_t value_size);

void memo_clear(Memo *memo);
void memo_release(Memo *memo);
