/* GLib aborts when it cannot allocate, and other libraries are no better. So tela's own
 * allocations, Lua's among them, fail while there is still room for theirs. The linker sends them
 * here: see meson.build. */
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { PIECE = 1 << 20, PIECES = 32, HEADROOM = PIECES * PIECE };
enum { CHECK_EVERY = 1 << 20, BLOCK_OVERHEAD = 32 }; /* bytes */

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);

static atomic_size_t unchecked; /* bytes asked for since there was last known to be room */

static bool surely_fits(size_t size) {
  /* Not a locked add, which is slow: a count that two threads spoil only moves the next check. */
  size_t total = atomic_load_explicit(&unchecked, memory_order_relaxed) + size + BLOCK_OVERHEAD;
  atomic_store_explicit(&unchecked, total, memory_order_relaxed);
  if (total < CHECK_EVERY) return true;
  void *trial =
      mmap(NULL, size + HEADROOM, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (trial == MAP_FAILED) return false;
  munmap(trial, size + HEADROOM);
  unchecked = 0;
  return true;
}

/* The system has little more to give, but malloc may have freed blocks. It is asked while the
 * headroom is held. */
static void *reallocate_near_limit(void *block, size_t size, bool is_zeroed) {
  void *pieces[PIECES];
  int held = 0;
  while (held < PIECES && (pieces[held] = __real_malloc(PIECE))) held++;
  void *result = NULL;
  if (held == PIECES) result = is_zeroed ? __real_calloc(1, size) : __real_realloc(block, size);
  while (held > 0) free(pieces[--held]);
  unchecked = result ? 0 : CHECK_EVERY;
  return result;
}

void *__wrap_malloc(size_t size) {
  return surely_fits(size) ? __real_malloc(size) : reallocate_near_limit(NULL, size, false);
}

void *__wrap_realloc(void *block, size_t size) {
  return surely_fits(size) ? __real_realloc(block, size)
                           : reallocate_near_limit(block, size, false);
}

void *__wrap_calloc(size_t count, size_t size) {
  size_t total = 0;
  if (__builtin_mul_overflow(count, size, &total)) return NULL;
  return surely_fits(total) ? __real_calloc(count, size) : reallocate_near_limit(NULL, total, true);
}
// NOLINTEND(bugprone-reserved-identifier)
