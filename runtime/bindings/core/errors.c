#include "bindings/core/errors.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/strings.h"
#include "base/utf8.h"

enum { LONGEST_QUOTE = 60, MOST_TRACED_LEVELS = 200, MOST_TRACED_FRAMES = 20 };

#define WARNED "tela.warned" /* in the registry: the set of positions */

static bool is_game_frame(lua_State *L, lua_Debug *frame) {
  lua_getinfo(L, "Sl", frame);
  return frame->currentline > 0 && !string_starts_with(frame->source, OWN_CHUNK_PREFIX);
}

/* Lua's own short form cuts a long path. */
static const char *file_of(const lua_Debug *frame) {
  return frame->source[0] == '@' ? frame->source + 1 : frame->short_src;
}

static const char *push_position(lua_State *L, const lua_Debug *frame) {
  return lua_pushfstring(L, "%s:%d:", file_of(frame), frame->currentline);
}

/* Pushes "file:line: " for the game's innermost call, or an empty string if there is none. */
static const char *push_game_position(lua_State *L) {
  luaL_checkstack(L, 8, NULL);
  lua_Debug frame;
  for (int level = 0; level < MOST_TRACED_LEVELS && lua_getstack(L, level, &frame); level++) {
    if (!is_game_frame(L, &frame)) continue;
    push_position(L, &frame);
    lua_pushliteral(L, " ");
    lua_concat(L, 2);
    return lua_tostring(L, -1);
  }
  return lua_pushliteral(L, "");
}

void raise_error(lua_State *L, const char *format, ...) {
  push_game_position(L);
  va_list arguments;
  va_start(arguments, format);
  lua_pushvfstring(L, format, arguments);
  va_end(arguments);
  lua_concat(L, 2);
  lua_error(L);
  __builtin_unreachable();
}

int l_fail(lua_State *L) { raise_error(L, "%s", luaL_checkstring(L, 1)); }

int l_position(lua_State *L) {
  push_game_position(L);
  return 1;
}

static lua_Debug running_function(lua_State *L) {
  lua_Debug frame = {.namewhat = ""};
  if (lua_getstack(L, 0, &frame)) lua_getinfo(L, "n", &frame);
  return frame;
}

const char *called_name(lua_State *L) {
  const char *name = running_function(L).name;
  return name ? name : "the call";
}

void raise_argument(lua_State *L, int index, const char *name, const char *exception,
                    const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *complaint = lua_pushvfstring(L, format, arguments);
  va_end(arguments);
  int as_written = index - (strcmp(running_function(L).namewhat, "method") == 0);
  raise_error(L, "%s: %s: argument %d (%s) %s", exception, called_name(L), as_written, name,
              complaint);
}

void raise_type(lua_State *L, int index, const char *name, const char *wanted) {
  raise_argument(L, index, name, "TypeError", "must be %s, not %s", wanted,
                 push_description(L, index));
}

/* Leaves values on the stack. */
static bool is_first_warning(lua_State *L, const char *key) {
  luaL_getsubtable(L, LUA_REGISTRYINDEX, WARNED);
  if (lua_getfield(L, -1, key) != LUA_TNIL) return false;
  lua_pushboolean(L, true);
  lua_setfield(L, -3, key);
  return true;
}

void warn_once(lua_State *L, const char *format, ...) {
  int top = lua_gettop(L);
  const char *position = push_game_position(L);
  if (is_first_warning(L, position)) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%swarning: %s\n", position, lua_pushvfstring(L, format, arguments));
    va_end(arguments);
  }
  lua_settop(L, top);
}

void warn_once_anywhere(lua_State *L, const char *message) {
  int top = lua_gettop(L);
  if (is_first_warning(L, message))
    fprintf(stderr, "%swarning: %s\n", push_game_position(L), message);
  lua_settop(L, top);
}

void forget_warnings(lua_State *L) {
  lua_pushnil(L);
  lua_setfield(L, LUA_REGISTRYINDEX, WARNED);
}

const char *push_description(lua_State *L, int index) {
  switch (lua_type(L, index)) {
  case LUA_TNONE: return lua_pushliteral(L, "nil");
  case LUA_TNUMBER:
    if (isnan(lua_tonumber(L, index))) return lua_pushliteral(L, "NaN");
    return luaL_tolstring(L, index, NULL);
  case LUA_TNIL:
  case LUA_TBOOLEAN: return luaL_tolstring(L, index, NULL);
  case LUA_TSTRING: {
    char start[LONGEST_QUOTE + 1];
    Bytes text = bytes_of(lua_tostring(L, index), strlen(lua_tostring(L, index)));
    bool is_cut = !utf8_copy(start, sizeof start, text);
    return lua_pushfstring(L, "\"%s%s\"", start, is_cut ? "..." : "");
  }
  default: {
    const char *type = luaL_typename(L, index);
    int name_type = luaL_getmetafield(L, index, "__name");
    if (name_type == LUA_TSTRING) type = lua_tostring(L, -1);
    const char *description =
        lua_pushfstring(L, "%s %s", strchr("AEIO", type[0]) ? "an" : "a", type);
    if (name_type != LUA_TNIL) lua_remove(L, -2);
    return description;
  }
  }
}

static void push_message(lua_State *L) {
  if (lua_type(L, 1) == LUA_TSTRING || luaL_callmeta(L, 1, "__tostring")) lua_pushvalue(L, -1);
  else lua_pushfstring(L, "%sthe game raised %s", push_game_position(L), push_description(L, 1));
}

int add_traceback(lua_State *L) {
  push_message(L);
  const char *message = luaL_tolstring(L, -1, NULL);
  int base = lua_gettop(L), count = 0;
  bool says_where = false;
  lua_Debug frame;
  for (int level = 1;
       level < MOST_TRACED_LEVELS && count < MOST_TRACED_FRAMES && lua_getstack(L, level, &frame);
       level++) {
    if (!is_game_frame(L, &frame)) continue;
    lua_getinfo(L, "n", &frame);
    if (count++ == 0)
      says_where = strstr(message, file_of(&frame)) || strstr(message, frame.short_src);
    luaL_checkstack(L, 4, NULL);
    lua_pushliteral(L, "\n  ");
    push_position(L, &frame);
    if (frame.name) lua_pushfstring(L, " in %s", frame.name);
    else lua_pushstring(L, *frame.what == 'm' ? " in the main chunk" : " in a function");
  }
  if (count == 1 && says_where) lua_settop(L, base); /* it would only repeat the message */
  lua_concat(L, lua_gettop(L) - base + 1);
  return 1;
}
