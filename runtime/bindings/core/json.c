#include "bindings/core/json.h"

#include <locale.h>
#include <yajl/yajl_parse.h>

#include "base/strings.h"
#include "base/utf8.h"
#include "bindings/core/embedded.h"
#include "bindings/core/game.h"
#include "bindings/core/openers.h"
#include "vm/repeatable.h"

/* Values wait on the Lua stack until their table closes, so that it is made at its final size. A
 * long table takes them a batch at a time. */
enum { MOST_DEPTH = 1000, BATCH = 256, EXACT_DIGITS = 18 };
enum { TEXT = 1, ON_KEY, EMPTY_OBJECTS, MEMORY }; /* on the stack */

typedef struct {
  int waiting; /* keys count too */
  int stored;  /* once it is not 0, the table lies under the waiting values */
  bool is_object;
} Level;

typedef struct {
  lua_State *L;
  const char *complaint;
  bool reports_keys;
  Level *level, levels[MOST_DEPTH + 1];
} Builder;

/* yajl checks none of its allocations. Its blocks are userdata, so running out of memory raises an
 * error, and no error leaks anything. */
static void release(void *state, void *block) {
  lua_pushnil(state);
  lua_rawsetp(state, MEMORY, block);
}

static void *resize(void *state, void *old, size_t size) {
  lua_State *L = state;
  void *block = lua_newuserdatauv(L, size, 0);
  lua_rawsetp(L, MEMORY, block);
  if (!old) return block;
  lua_rawgetp(L, MEMORY, old);
  memcpy(block, old, lua_rawlen(L, -1) < size ? lua_rawlen(L, -1) : size);
  lua_pop(L, 1);
  release(L, old);
  return block;
}

static void *allocate(void *state, size_t size) { return resize(state, NULL, size); }

static void report_keys(lua_State *L, int table, int count) {
  for (int i = 1; i < count; i += 2) {
    lua_pushvalue(L, ON_KEY);
    lua_pushvalue(L, table);
    lua_pushvalue(L, table + i);
    lua_pushvalue(L, table + i + 1);
    lua_call(L, 3, 0);
  }
}

/* Leaves the level's table on top. */
static void store_waiting(Builder *self) {
  lua_State *L = self->L;
  Level *level = self->level;
  int count = level->waiting, table = lua_gettop(L) - count;
  if (level->stored == 0) {
    lua_createtable(L, level->is_object ? 0 : count, level->is_object ? count / 2 : 0);
    lua_insert(L, ++table);
  }
  if (level->is_object) {
    if (self->reports_keys) report_keys(L, table, count);
    for (int i = 1; i < count; i += 2) { /* in order: of equal keys, the last wins */
      lua_pushvalue(L, table + i);
      lua_pushvalue(L, table + i + 1);
      lua_rawset(L, table);
    }
    lua_settop(L, table);
  } else {
    for (int i = count; i > 0; i--) lua_rawseti(L, table, level->stored + i);
  }
  level->stored += count;
  level->waiting = 0;
}

/* Takes the value on top. */
static int add(Builder *self) {
  if (++self->level->waiting == BATCH) store_waiting(self);
  return true;
}

static int refuse(Builder *self, const char *complaint) {
  self->complaint = complaint;
  return false;
}

static int on_null(void *data) {
  lua_pushnil(((Builder *)data)->L);
  return add(data);
}

static int on_boolean(void *data, int value) {
  lua_pushboolean(((Builder *)data)->L, value);
  return add(data);
}

static void push_any_number(lua_State *L, const char *text, size_t length) {
  int top = lua_gettop(L);
  text = lua_pushlstring(L, text, length);
  /* Lua allows for the locale's point by itself, but only in a short text. */
  if (!lua_stringtonumber(L, text))
    lua_stringtonumber(L, luaL_gsub(L, text, ".", localeconv()->decimal_point));
  if (!lua_isinteger(L, -1)) push_number(L, lua_tonumber(L, -1));
  lua_copy(L, -1, top + 1);
  lua_settop(L, top + 1);
}

static int on_number(void *data, const char *text, size_t length) {
  lua_State *L = ((Builder *)data)->L;
  size_t at = *text == '-';
  lua_Integer whole = 0;
  for (; at < length && at < EXACT_DIGITS && ascii_is_digit(text[at]); at++)
    whole = whole * 10 + (text[at] - '0');
  if (at == length) lua_pushinteger(L, *text == '-' ? -whole : whole);
  else push_any_number(L, text, length);
  return add(data);
}

static int on_string(void *data, const uint8_t *text, size_t length) {
  uint8_t bits = 0;
  for (size_t i = 0; i < length; i++) bits |= text[i];
  if (bits >= 0x80 && utf8_length(bytes_of(text, length)) < 0)
    return refuse(data, "a string is not UTF-8");
  lua_pushlstring(((Builder *)data)->L, (const char *)text, length);
  return add(data);
}

static int open_level(Builder *self, bool is_object) {
  if (self->level == self->levels + MOST_DEPTH) return refuse(self, "it is nested over 1000 deep");
  luaL_checkstack(self->L, BATCH + LUA_MINSTACK, NULL);
  *++self->level = (Level){.is_object = is_object};
  return true;
}

static int on_object(void *data) { return open_level(data, true); }
static int on_array(void *data) { return open_level(data, false); }

static int on_close(void *data) {
  Builder *self = data;
  store_waiting(self);
  if (self->level->is_object && self->level->stored == 0) {
    lua_pushvalue(self->L, -1);
    lua_pushboolean(self->L, true);
    lua_rawset(self->L, EMPTY_OBJECTS);
  }
  self->level--;
  return add(self);
}

/* decode(text, onKey, emptyObjects) reads the value at the front. See tela.JSONNatives. */
static int l_decode(lua_State *L) {
  static const yajl_callbacks callbacks = {on_null,   on_boolean, .yajl_number = on_number,
                                           on_string, on_object,  on_string,
                                           on_close,  on_array,   on_close};
  size_t size = 0;
  const uint8_t *text = (const uint8_t *)luaL_checklstring(L, TEXT, &size);
  luaL_checktype(L, EMPTY_OBJECTS, LUA_TTABLE);
  lua_settop(L, EMPTY_OBJECTS);
  lua_newtable(L);
  Builder *self = allocate(L, sizeof *self);
  self->L = L;
  self->complaint = NULL;
  self->reports_keys = !lua_isnil(L, ON_KEY);
  *(self->level = self->levels) = (Level){0};
  yajl_handle parser =
      yajl_alloc(&callbacks, &(yajl_alloc_funcs){allocate, resize, release, L}, self);
  /* Its own checks of these two let mistakes through. */
  yajl_config(parser, yajl_dont_validate_strings, 1);
  yajl_config(parser, yajl_allow_trailing_garbage, 1);
  bool is_wrong = yajl_parse(parser, text, size) != yajl_status_ok;
  lua_Integer used = (lua_Integer)yajl_get_bytes_consumed(parser);
  if (!is_wrong && yajl_complete_parse(parser) != yajl_status_ok)
    self->complaint = "it is cut short";
  else if (is_wrong && !self->complaint)
    self->complaint = (const char *)yajl_get_error(parser, false, text, size);
  if (self->complaint) lua_pushnil(L);
  lua_pushinteger(L, used);
  lua_pushstring(L, self->complaint);
  return 3;
}

int l_json_module(lua_State *L) {
  static const luaL_Reg natives[] = {{"decode", l_decode}, {0}};
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, natives) == LUA_TTABLE) return 1;
  lua_pop(L, 1);
  push_embedded(L, "json");
  push_support(L);
  lua_newtable(L);
  luaL_setfuncs(L, natives, 0);
  add_pairs_and_next(L);
  lua_call(L, 2, 1);
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, natives);
  return 1;
}

static int call_module(lua_State *L, const char *name) {
  lua_settop(L, 2);
  l_json_module(L);
  lua_getfield(L, -1, name);
  lua_pushvalue(L, 1);
  lua_pushvalue(L, 2);
  lua_call(L, 2, 1);
  return 1;
}

static int l_parse(lua_State *L) {
  size_t size = 0;
  check_bytes(L, 1, "text", &size);
  return call_module(L, "parse");
}

static int l_stringify(lua_State *L) { return call_module(L, "stringify"); }

void open_json(lua_State *L, int game) {
  static const luaL_Reg functions[] = {
      {"parse(text)", l_parse}, {"stringify(value, indent)", l_stringify}, {0}};
  lua_newtable(L);
  game_add_functions(L, game, functions);
  lua_setfield(L, -2, "JSON");
}
