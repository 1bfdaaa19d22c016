#include "bindings/core/files.h"

#include "bindings/core/near_miss.h"
#include "bindings/core/openers.h"

/* The game's table is a sequence of paths, and also maps each of them to true. */
void note_read(lua_State *L, const FilePath *path) {
  game_push_table(L, THIS_GAME, GAME_FILES_READ);
  if (lua_getfield(L, -1, path->text) == LUA_TNIL) {
    lua_pushboolean(L, true);
    lua_setfield(L, -3, path->text);
    lua_pushstring(L, path->text);
    lua_rawseti(L, -3, (lua_Integer)lua_rawlen(L, -3) + 1);
  }
  lua_pop(L, 2);
}

/* Pushes a sequence of the files that the game has read or tried to, each once and in order. */
static void push_files_read(lua_State *L, int game) {
  game_push_table(L, game, GAME_FILES_READ);
  int count = (int)lua_rawlen(L, -1);
  lua_createtable(L, count, 0);
  for (int i = 1; i <= count; i++) {
    lua_rawgeti(L, -2, i);
    lua_rawseti(L, -2, i);
  }
  lua_remove(L, -2);
}

const char *check_path(lua_State *L, int index) {
  const char *path = check_string(L, index, "path");
  if (lua_rawlen(L, index) >= PATH_CAPACITY)
    raise_argument(L, index, "path", "RangeError", "is too long (over %d bytes)",
                   PATH_CAPACITY - 1);
  return path;
}

FilePath check_file(lua_State *L, int index, const Game *game) {
  const char *path = check_path(L, index);
  FilePath found;
  Problem problem;
  if (!game_find_file(game, path, &found, &problem)) {
    Suggestion near = {.best = push_near_miss(L, &game->roots, path, "")};
    raise_error(L, "NotFoundError: %s%s", problem.text, push_suggestion(L, &near));
  }
  note_read(L, &found);
  return found;
}

static int l_copy_bytes(lua_State *L) {
  const Bytes *bytes = lua_touserdata(L, 1);
  lua_pushlstring(L, (const char *)bytes->data, bytes->size);
  return 1;
}

void push_and_free(lua_State *L, Bytes bytes) {
  lua_pushcfunction(L, l_copy_bytes); /* protected, since running out of memory would leak them */
  lua_pushlightuserdata(L, &bytes);
  int status = lua_pcall(L, 1, 1, 0);
  free(bytes.data);
  if (status != LUA_OK) lua_error(L);
}

Bytes push_file(lua_State *L, const FilePath *path) {
  Bytes bytes;
  Problem problem;
  if (!file_read(path->text, &bytes, &problem))
    raise_error(L, "NotReadableError: %s", problem.text);
  push_and_free(L, bytes);
  return (Bytes){(uint8_t *)lua_tostring(L, -1), bytes.size};
}

static int l_read_file(lua_State *L) {
  const Game *game = this_game(L);
  FilePath path = check_file(L, 1, game);
  path = file_original(&game->roots, &path);
  push_file(L, &path);
  return 1;
}

static int l_get_files_read(lua_State *L) {
  this_game(L);
  push_files_read(L, THIS_GAME);
  return 1;
}

void open_files(lua_State *L, int game) {
  static const luaL_Reg functions[] = {
      {"readFile(path)", l_read_file}, {"getFilesRead()", l_get_files_read}, {0}};
  game_add_functions(L, game, functions);
}
