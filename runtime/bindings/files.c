#include "bindings/files.h"

#include <lualib.h>
#include <string.h>

#include "bindings/modules.h"

FilePath check_file(lua_State *L, int index, const Game *game) {
  FilePath found;
  Problem problem;
  if (!file_find(&game->roots, check_string(L, index, "path"), &found, &problem))
    raise_error(L, "NotFoundError: %s", problem.text);
  return found;
}

static int l_copy_bytes(lua_State *L) {
  const Bytes *bytes = lua_touserdata(L, 1);
  lua_pushlstring(L, (const char *)bytes->data, bytes->size);
  return 1;
}

Bytes push_file(lua_State *L, const FilePath *path) {
  Bytes bytes;
  Problem problem;
  if (!file_read(path->text, &bytes, &problem))
    raise_error(L, "NotReadableError: %s", problem.text);
  lua_pushcfunction(L, l_copy_bytes); /* protected, since running out of memory would leak them */
  lua_pushlightuserdata(L, &bytes);
  int status = lua_pcall(L, 1, 1, 0);
  free(bytes.data);
  if (status != LUA_OK) lua_error(L);
  bytes.data = (uint8_t *)lua_tostring(L, -1);
  return bytes;
}

bool cache_get(lua_State *L, int game, const char *cache, const FilePath *path) {
  int top = lua_gettop(L);
  game_push_table(L, game, cache);
  bool is_kept = lua_getfield(L, -1, path->text) != LUA_TNIL &&
                 lua_rawgeti(L, -1, (lua_Integer)file_stamp(path->text)) != LUA_TNIL;
  lua_copy(L, -1, top + 1);
  lua_settop(L, top + is_kept);
  return is_kept;
}

void cache_put(lua_State *L, int game, const char *cache, const FilePath *path) {
  game_push_table(L, game, cache);
  lua_newtable(L);
  lua_pushvalue(L, -3);
  lua_rawseti(L, -2, (lua_Integer)file_stamp(path->text));
  lua_setfield(L, -2, path->text);
  lua_pop(L, 1);
}

static int l_read_file(lua_State *L) {
  FilePath path = check_file(L, 1, this_game(L));
  push_file(L, &path);
  return 1;
}

void open_files(lua_State *L, int game) {
  static const luaL_Reg functions[] = {{"readFile", l_read_file}, {0}};
  game_add_functions(L, game, functions);
}

/* ---- For lua/environment.lua ---- */

static int l_find(lua_State *L) {
  FilePath found;
  Problem problem;
  if (file_find(&this_game(L)->roots, check_string(L, 1, "path"), &found, &problem))
    return push_string(L, found.text);
  lua_pushnil(L);
  return 1 + push_string(L, problem.text);
}

static int l_read(lua_State *L) {
  FilePath path;
  snprintf(path.text, sizeof path.text, "%s", check_string(L, 1, "path"));
  push_file(L, &path);
  return 1;
}

static int l_fail(lua_State *L) { raise_error(L, "%s", luaL_checkstring(L, 1)); }

void push_script_support(lua_State *L, int game_index) {
  /* Opening the math library again gives a random generator that no other game shares. */
  static const luaL_Reg functions[] = {
      {"find", l_find}, {"read", l_read}, {"fail", l_fail}, {"newMath", luaopen_math}, {0}};
  const Game *game = game_at(L, game_index);
  lua_newtable(L);
  game_add_functions(L, game_index, functions);
  set_string(L, "script", game->roots.script.text);
  lua_pushinteger(L, game->seed);
  lua_setfield(L, -2, "seed");
}
