/* Lua tells its allocator the type of each new object. A block has a word to spare for the object's
 * number: before a table, a function or a coroutine, and after a userdata, since only its end can
 * be found from outside. Small blocks come from a free list for each size. */
#include "vm/heap.h"

#include <glib.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { WORD = 8, GRAIN = 16, SIZES = 17, CHUNK = 64 << 10 };

#ifdef __SANITIZE_ADDRESS__
enum { LARGEST_SMALL = 0 }; /* so that it sees every block */
#else
enum { LARGEST_SMALL = (SIZES - 1) * GRAIN - WORD };
#endif

typedef struct Link {
  struct Link *next;
} Link;

typedef struct {
  Link *free[SIZES];
  char *unused; /* the rest of the latest chunk */
  size_t unused_size;
  Link *chunks;
  uint64_t births;
} Heap;

static size_t grains(size_t size) { return (size + WORD + GRAIN - 1) / GRAIN; }

static void push_link(Link **list, void *block) {
  *(Link *)block = (Link){*list};
  *list = block;
}

static char *carve(Heap *heap, size_t size) {
  if (heap->unused_size < size) {
    char *chunk = malloc(CHUNK);
    if (!chunk) return NULL;
    push_link(&heap->chunks, chunk);
    heap->unused = chunk + GRAIN;
    heap->unused_size = CHUNK - GRAIN;
  }
  heap->unused_size -= size;
  heap->unused += size;
  return heap->unused - size;
}

static inline char *take(Heap *heap, size_t size) {
  if (size > LARGEST_SMALL) return malloc(size + WORD);
  Link *block = heap->free[grains(size)];
  if (!block) return carve(heap, grains(size) * GRAIN);
  heap->free[grains(size)] = block->next;
  return (char *)block;
}

static inline void give_back(Heap *heap, char *pointer, size_t size) {
  char *block = pointer - (uintptr_t)pointer % GRAIN;
  if (size > LARGEST_SMALL) free(block);
  else push_link(&heap->free[grains(size)], block);
}

static bool is_numbered_in_front(size_t type) {
  return type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD;
}

static void *create(Heap *heap, size_t type, size_t size) {
  char *block = take(heap, size);
  bool is_in_front = is_numbered_in_front(type);
  if (!block || (!is_in_front && type != LUA_TUSERDATA)) return block;
  heap->births++;
  memcpy(is_in_front ? block : block + size, &heap->births, WORD);
  return is_in_front ? block + WORD : block;
}

static void *allocate(void *heap, void *pointer, size_t old_size, size_t size) {
  if (size == 0) {
    if (pointer) give_back(heap, pointer, old_size);
    return NULL;
  }
  if (size > PTRDIFF_MAX - WORD) return NULL;
  if (!pointer) return create(heap, old_size, size);
  /* Objects never change size, so this block has no number. */
  if (old_size > LARGEST_SMALL && size > LARGEST_SMALL) return realloc(pointer, size + WORD);
  char *moved = take(heap, size);
  if (!moved) return NULL;
  memcpy(moved, pointer, MIN(size, old_size));
  give_back(heap, pointer, old_size);
  return moved;
}

static void destroy(Heap *heap) {
  for (Link *chunk = heap->chunks, *next = NULL; chunk; chunk = next) {
    next = chunk->next;
    free(chunk);
  }
  free(heap);
}

lua_State *heap_new_state(void) {
  Heap *heap = calloc(1, sizeof *heap);
  lua_State *L = heap ? lua_newstate(allocate, heap) : NULL;
  if (!L && heap) destroy(heap);
  return L;
}

void heap_close_state(lua_State *L) {
  void *heap = NULL;
  lua_getallocf(L, &heap);
  lua_close(L);
  destroy(heap);
}

/* ---- In another program's state, the numbers are kept beside its allocator ---- */

typedef struct {
  lua_Alloc allocate;
  void *data;
  GHashTable *numbers; /* by an object's first byte, or a userdata's last */
  size_t births;
} Counter;

static void *allocate_and_count(void *data, void *pointer, size_t type, size_t size) {
  Counter *counter = data;
  char *block = counter->allocate(counter->data, pointer, type, size);
  if (!pointer && block && (is_numbered_in_front(type) || type == LUA_TUSERDATA))
    g_hash_table_insert(counter->numbers, type == LUA_TUSERDATA ? block + size - 1 : block,
                        GSIZE_TO_POINTER(++counter->births)); // NOLINT(performance-no-int-to-ptr)
  return block;
}

static int l_stop_counting(lua_State *L) {
  Counter *counter = lua_touserdata(L, 1);
  lua_setallocf(L, counter->allocate, counter->data);
  g_hash_table_destroy(counter->numbers);
  return 0;
}

void heap_start_counting(lua_State *L) {
  void *data = NULL;
  lua_Alloc present = lua_getallocf(L, &data);
  if (present == allocate || present == allocate_and_count) return;
  Counter *counter = lua_newuserdatauv(L, sizeof *counter, 0);
  *counter = (Counter){present, data};
  lua_newtable(L);
  lua_pushcfunction(L, l_stop_counting);
  lua_setfield(L, -2, "__gc");
  lua_setmetatable(L, -2);
  lua_setfield(L, LUA_REGISTRYINDEX, "tela.counter");
  counter->numbers = g_hash_table_new(NULL, NULL);
  lua_setallocf(L, allocate_and_count, counter);
}

/* A C function without upvalues is a bare pointer, and so is a light userdata. */
static bool is_allocated(lua_State *L, int index) {
  if (!lua_iscfunction(L, index)) return !lua_islightuserdata(L, index);
  if (!lua_getupvalue(L, index, 1)) return false;
  lua_pop(L, 1);
  return true;
}

uint64_t heap_birth(lua_State *L, int index) {
  int type = lua_type(L, index);
  if (type != LUA_TTABLE && !is_allocated(L, index)) return 0;
  const char *place =
      type == LUA_TTHREAD ? lua_getextraspace(lua_tothread(L, index)) : lua_topointer(L, index);
  if (type == LUA_TUSERDATA) place += lua_rawlen(L, index);
  void *data = NULL;
  lua_Alloc present = lua_getallocf(L, &data);
  if (present == allocate_and_count)
    return GPOINTER_TO_SIZE(
        g_hash_table_lookup(((Counter *)data)->numbers, place - (type == LUA_TUSERDATA)));
  uint64_t birth = 0;
  if (present == allocate) memcpy(&birth, type == LUA_TUSERDATA ? place : place - WORD, WORD);
  return birth;
}
