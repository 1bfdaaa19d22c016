/* Keys come in this order: 1, 2, 3 and so on up; other numbers; strings, by their bytes; false and
 * true; objects, the oldest first. */
#include <lauxlib.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "vm/heap.h"
#include "vm/repeatable.h"

typedef enum { INDEX, NUMBER, STRING, BOOLEAN, AGELESS, OBJECT } Rank;

typedef struct {
  Rank rank;
  int slot;       /* in the table that holds the keys themselves */
  uint64_t value; /* orders the keys of one rank, unless it ties */
  union {
    const char *text;
    lua_Integer integer; /* tells apart those that round to one float */
  };
  size_t size; /* of the text */
} Key;

/* A userdata, whose user value holds the keys. */
typedef struct {
  int count, next;
  Key keys[];
} Order;

static Key number_key(lua_State *L, int index) {
  bool is_integer = lua_isinteger(L, index);
  lua_Integer integer = is_integer ? lua_tointeger(L, index) : LUA_MAXINTEGER;
  if (is_integer && integer > 0) return (Key){INDEX, .value = (uint64_t)integer};
  double number = lua_tonumber(L, index);
  uint64_t bits = 0;
  memcpy(&bits, &number, sizeof bits);
  return (Key){NUMBER, .value = bits >> 63 ? ~bits : bits | 1ULL << 63, .integer = integer};
}

static Key key_at(lua_State *L, int index) {
  switch (lua_type(L, index)) {
  case LUA_TNUMBER: return number_key(L, index);
  case LUA_TBOOLEAN: return (Key){BOOLEAN, .value = lua_toboolean(L, index)};
  case LUA_TSTRING: {
    Key key = {STRING};
    key.text = lua_tolstring(L, index, &key.size);
    for (size_t i = 0; i < sizeof key.value && i < key.size; i++)
      key.value |= (uint64_t)(uint8_t)key.text[i] << (56 - 8 * i);
    return key;
  }
  default: {
    const uint64_t *label = heap_label(L, heap_labels(L), index);
    return label ? (Key){OBJECT, .value = *label}
                 : (Key){AGELESS, .value = (uintptr_t)lua_topointer(L, index)};
  }
  }
}

static inline bool is_before(const Key *a, const Key *b) {
  if (a->rank != b->rank) return a->rank < b->rank;
  if (a->value != b->value) return a->value < b->value;
  if (a->rank != STRING) return a->integer < b->integer;
  int order = memcmp(a->text, b->text, a->size < b->size ? a->size : b->size);
  return order != 0 ? order < 0 : a->size < b->size;
}

static int compare_keys(const void *a, const void *b) { return is_before(a, b) ? -1 : 1; }

static void sort_keys(Key *keys, int count) {
  const int few = 24;
  if (count > few) qsort(keys, count, sizeof *keys, compare_keys);
  for (int i = 1; i < count && count <= few; i++) {
    Key key = keys[i];
    int place = i;
    for (; place > 0 && is_before(&key, &keys[place - 1]); place--) keys[place] = keys[place - 1];
    keys[place] = key;
  }
}

/* The stack holds a table and one of its keys, or nil. Pushes the order of the keys after that, or
 * returns false if it is plain that there are none. */
static bool push_order(lua_State *L) {
  lua_Integer passed = lua_isinteger(L, 2) ? lua_tointeger(L, 2) : 0;
  int most = 0;
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
    lua_Integer index = passed > 0 && lua_isinteger(L, 3) ? lua_tointeger(L, 3) : 0;
    most += index < 1 || index > passed;
  }
  if (most == 0) return false;
  Order *order = lua_newuserdatauv(L, sizeof *order + most * sizeof(Key), 1);
  *order = (Order){0};
  lua_createtable(L, most, 0);
  int keys = lua_gettop(L);
  Key last = lua_isnil(L, 2) ? (Key){INDEX} : key_at(L, 2);
  for (lua_pushnil(L); order->count < most && lua_next(L, 1);) {
    lua_pop(L, 1);
    Key key = key_at(L, keys + 1);
    if (!is_before(&last, &key)) continue;
    key.slot = order->count + 1;
    order->keys[order->count++] = key;
    lua_pushvalue(L, -1);
    lua_rawseti(L, keys, key.slot);
  }
  lua_settop(L, keys);
  lua_setiuservalue(L, -2, 1);
  sort_keys(order->keys, order->count);
  return true;
}

static int push_end(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

/* Gives the next key of the order at `index` that still has a value, and the value. */
static int follow_order(lua_State *L, int index) {
  Order *order = lua_touserdata(L, index);
  lua_getiuservalue(L, index, 1);
  for (; order->next < order->count; lua_pop(L, 2)) {
    lua_rawgeti(L, -1, order->keys[order->next++].slot);
    lua_pushvalue(L, -1);
    if (lua_rawget(L, 1) != LUA_TNIL) return 2;
  }
  return push_end(L);
}

/* The index that would follow the key at 2, or 0 if that is no index. */
static lua_Integer next_index(lua_State *L) {
  if (!lua_isinteger(L, 2)) return lua_isnil(L, 2);
  lua_Integer index = lua_tointeger(L, 2);
  return index > 0 && index < LUA_MAXINTEGER ? index + 1 : 0;
}

/* Pushes the next index and its value, if the table has them. */
static bool follow_sequence(lua_State *L) {
  lua_Integer index = next_index(L);
  if (index == 0) return false;
  lua_pushinteger(L, index);
  if (lua_rawgeti(L, 1, index) != LUA_TNIL) return true;
  lua_pop(L, 2);
  return false;
}

static void check_table_and_key(lua_State *L) {
  if (lua_type(L, 1) != LUA_TTABLE) luaL_typeerror(L, 1, "table");
  if (lua_gettop(L) != 2) lua_settop(L, 2);
}

/* ---- pairs ---- */

/* The table while Lua's own order has been 1, 2, 3 and so on; then false; then an Order. */
#define PROGRESS lua_upvalueindex(1)

static int l_iterate(lua_State *L) {
  int progress = lua_type(L, PROGRESS);
  if (progress == LUA_TTABLE) {
    lua_Integer last = lua_tointeger(L, 2);
    if (last == 0) lua_settop(L, 2);
    if (!lua_next(L, PROGRESS)) return push_end(L);
    if (lua_isinteger(L, 2) && (lua_Unsigned)lua_tointeger(L, 2) - last == 1) return 2;
    lua_pushboolean(L, false);
    lua_replace(L, PROGRESS);
    lua_settop(L, 1);
    if (last > 0) lua_pushinteger(L, last);
  }
  check_table_and_key(L);
  if (progress == LUA_TUSERDATA) return follow_order(L, PROGRESS);
  if (follow_sequence(L)) return 2;
  if (!push_order(L)) return push_end(L);
  lua_replace(L, PROGRESS);
  return follow_order(L, PROGRESS);
}

static int finish_pairs(lua_State *L, int status, lua_KContext context) { return 3; }

static int l_pairs(lua_State *L) {
  if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
    lua_pushvalue(L, 1);
    lua_callk(L, 1, 3, 0, finish_pairs);
    return 3;
  }
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_pushvalue(L, 1);
  lua_pushcclosure(L, l_iterate, 1);
  lua_pushvalue(L, 1);
  lua_pushnil(L);
  return 3;
}

/* ---- next, which remembers the order of each table that it is part of the way through ---- */

#define ORDERS lua_upvalueindex(1)
#define WEAK_VALUES lua_upvalueindex(2)

static void remember_order(lua_State *L) {
  lua_pushvalue(L, 1);
  lua_insert(L, -2);
  lua_rawset(L, ORDERS);
}

static int push_first(lua_State *L) {
  lua_pushnil(L);
  remember_order(L);
  if (follow_sequence(L)) return 2;
  Key first = {0};
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
    Key key = key_at(L, 3);
    if (!lua_isnil(L, 2) && !is_before(&key, &first)) continue;
    first = key;
    lua_copy(L, 3, 2);
  }
  if (lua_isnil(L, 2)) return 1;
  lua_pushvalue(L, 2);
  lua_rawget(L, 1);
  return 2;
}

/* True if the order on top has just given the key. It may go back one, for a loop that peeks. */
static bool resume_order(lua_State *L) {
  Order *order = lua_touserdata(L, -1);
  lua_getiuservalue(L, -1, 1);
  bool is_found = false;
  lua_Integer index = next_index(L) - 1; /* a run of these goes by without the order */
  for (int at = order->next > 1 ? order->next - 1 : 1; !is_found && at <= order->count; at++) {
    const Key *key = &order->keys[at - 1];
    if (at > order->next && (key->rank != INDEX || (lua_Integer)key->value > index)) break;
    lua_rawgeti(L, -1, key->slot);
    is_found = lua_rawequal(L, -1, 2);
    lua_pop(L, 1);
    if (is_found) order->next = at;
  }
  lua_pop(L, 1);
  return is_found;
}

static int l_next(lua_State *L) {
  check_table_and_key(L);
  if (lua_isnil(L, 2)) return push_first(L);
  if (follow_sequence(L)) return 2;
  lua_pushvalue(L, 1);
  if (lua_rawget(L, ORDERS) == LUA_TNIL || !resume_order(L)) {
    lua_settop(L, 2);
    if (!push_order(L)) return push_end(L);
    lua_getiuservalue(L, 3, 1);
    lua_pushvalue(L, WEAK_VALUES);
    lua_setmetatable(L, -2);
    lua_copy(L, 3, 4);
    remember_order(L);
  }
  if (follow_order(L, 3) == 2) return 2;
  remember_order(L);
  return push_end(L);
}

static void push_weakness(lua_State *L, const char *mode) {
  lua_newtable(L);
  lua_pushstring(L, mode);
  lua_setfield(L, -2, "__mode");
}

void add_pairs_and_next(lua_State *L) {
  heap_labels(L);
  lua_pushcfunction(L, l_pairs);
  lua_setfield(L, -2, "pairs");
  lua_newtable(L);
  push_weakness(L, "k");
  lua_setmetatable(L, -2);
  push_weakness(L, "v");
  lua_pushcclosure(L, l_next, 2);
  lua_setfield(L, -2, "next");
}
