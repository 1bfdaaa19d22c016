#include "text/memo.h"

#include <stdlib.h>

void *memo_add(Memo *memo, const void *key, size_t key_size, size_t value_size) {
  size_t size = memo_aligned(key_size) + memo_aligned(value_size);
  if (!memo->block) memo->block = calloc(1, sizeof *memo->block);
  if (!memo->block || size > MEMO_BYTES) return NULL;
  if (memo->used + size > MEMO_BYTES || memo->count == MEMO_SLOTS / 2) memo_clear(memo);

  *memo_slot(memo, key, key_size) = (struct MemoSlot){(uint32_t)memo->used, (uint32_t)key_size};
  uint8_t *entry = memcpy(memo->block->bytes + memo->used, key, key_size);
  memo->used += size;
  memo->count++;
  return entry + memo_aligned(key_size);
}

void memo_clear(Memo *memo) {
  if (memo->count > 0) memset(memo->block->slots, 0, sizeof memo->block->slots);
  memo->used = 0;
  memo->count = 0;
}

void memo_release(Memo *memo) {
  free(memo->block);
  *memo = (Memo){0};
}
