#include "bindings/game/script.h"

#include "bindings/core/embedded.h"
#include "bindings/core/files.h"
#include "bindings/core/near_miss.h"
#include "bindings/game/lua_parts.h"
#include "bindings/game/recorded_calls.h"
#include "bindings/storage/storage.h"
#include "vm/loading.h"
#include "vm/repeatable.h"

static int l_find(lua_State *L) {
  FilePath found;
  Problem problem;
  if (game_find_file(this_game(L), check_path(L, 1), &found, &problem))
    return push_string(L, found.text);
  lua_pushnil(L);
  return 1 + push_string(L, problem.text);
}

static int l_near(lua_State *L) {
  push_near_miss(L, &this_game(L)->roots, check_path(L, 1), ".lua");
  return 1;
}

static int l_read(lua_State *L) {
  FilePath path;
  snprintf(path.text, sizeof path.text, "%s", check_string(L, 1, "path"));
  note_read(L, &path);
  path = file_original(&this_game(L)->roots, &path);
  push_file(L, &path);
  return 1;
}

/* observe(env) */
static int l_observe(lua_State *L) {
  lua_getfield(L, 1, "math");
  game_set_value(L, THIS_GAME, GAME_MATH);
  if (this_game(L)->journal) record_calls(L, THIS_GAME, 1);
  return 0;
}

static void push_script_support(lua_State *L, int game_index) {
  /* Opening the math library again gives a random generator that no other game shares. */
  static const luaL_Reg functions[] = {{"find", l_find},       {"near", l_near},
                                       {"read", l_read},       {"observe", l_observe},
                                       {"newMath", open_math}, {0}};
  const Game *game = game_at(L, game_index);
  push_support(L);
  game_add_functions(L, game_index, functions);
  set_string(L, "script", game->roots.script.text);
  set_string(L, "name", game->roots.name.text);
  if (*game->roots.pack.text) set_string(L, "pack", game->roots.pack.text);
  lua_pushinteger(L, game->seed);
  lua_setfield(L, -2, "seed");
  FilePath program;
  if (os_program_path(&program)) set_string(L, "program", program.text);
  set_boolean(L, "isMain", game->journal && game->number == 0);
  add_loading(L);
  add_pairs_and_next(L);
  add_stable_sort(L);
}

void game_run_script(lua_State *L, int game_index, int count) {
  game_index = lua_absindex(L, game_index);
  Game *game = game_at(L, game_index);
  if (game->watch) watch_file(game->watch, game->roots.script.text);
  if (game->journal) game->number = game->journal->games_started++;
  Bytes save;
  if (game->journal && journal_find_storage(game->journal, game->number, &save))
    restore_storage(L, game_index, save.text, save.size);

  push_embedded(L, "environment");
  game_push_value(L, game_index, GAME_TELA);
  push_script_support(L, game_index);
  lua_call(L, 2, 1);
  lua_insert(L, -count - 1);
  lua_call(L, count, 1);
  draw_widgets(L, game_index);
}
