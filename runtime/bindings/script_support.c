/* What lua/environment.lua needs from C to find and read a game's scripts. */
#include <lualib.h>

#include "bindings/files.h"
#include "bindings/modules.h"

static int l_find(lua_State *L) {
  FilePath found;
  Problem problem;
  if (file_find(&this_game(L)->roots, check_path(L, 1), &found, &problem))
    return push_string(L, found.text);
  lua_pushnil(L);
  return 1 + push_string(L, problem.text);
}

static int l_near(lua_State *L) {
  FilePath near;
  bool is_found = find_near_miss(&this_game(L)->roots, check_path(L, 1), ".lua", &near);
  return push_string(L, is_found ? near.text : NULL);
}

static int l_read(lua_State *L) {
  FilePath path;
  snprintf(path.text, sizeof path.text, "%s", check_string(L, 1, "path"));
  note_read(L, this_game(L), &path);
  push_file(L, &path);
  return 1;
}

void push_script_support(lua_State *L, int game_index) {
  /* Opening the math library again gives a random generator that no other game shares. */
  static const luaL_Reg functions[] = {{"find", l_find},          {"near", l_near},
                                       {"read", l_read},          {"fail", l_fail},
                                       {"newMath", luaopen_math}, {0}};
  const Game *game = game_at(L, game_index);
  lua_newtable(L);
  game_add_functions(L, game_index, functions);
  set_string(L, "script", game->roots.script.text);
  lua_pushinteger(L, game->seed);
  lua_setfield(L, -2, "seed");
}
