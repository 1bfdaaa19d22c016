#include "bindings/run.h"

#include "bindings/game.h"
#include "bindings/modules.h"

static int l_step(lua_State *L) {
  game_step(L, 1);
  return 0;
}

/* The stack ends with the message handler and the game. */
static bool step(void *state) {
  lua_State *L = state;
  int handler = lua_gettop(L) - 1;
  lua_pushcfunction(L, l_step);
  lua_pushvalue(L, -2);
  return lua_pcall(L, 1, 0, handler) == LUA_OK;
}

void run_frames(lua_State *L, int game_index, const RunOptions *options) {
  game_index = lua_absindex(L, game_index);
  Game *game = game_at(L, game_index);
  lua_pushcfunction(L, add_traceback);
  lua_pushvalue(L, game_index);
  Problem problem;
  game->is_driven = true;
  RunResult result = run_game(game, options, step, L, &problem);
  game->is_driven = false;
  mixer_disconnect(&game->mixer);
  if (!game->is_headless && game->host->window) window_close(game->host->window);
  game->screen.settings_changed = true; /* another run opens the window again */
  if (result == RUN_STEP_FAILED) lua_error(L);
  if (result == RUN_FAILED) raise_error(L, "%s", problem.text);
  lua_pop(L, 2);
}

static int l_run(lua_State *L) {
  static const char *const known[] = {"frames", "headless", NULL};
  Game *game = this_game(L);
  check_options(L, 1, known);
  RunOptions options = {.frames = (int64_t)option_number(L, 1, "frames", UNTIL_IT_ENDS, 0, 9e15)};
  bool is_headless = option_boolean(L, 1, "headless", false);
  if (game->is_driven) return 0; /* so one script serves both the executable and the library */

  game->is_headless = is_headless;
  run_frames(L, THIS_GAME, &options);
  game->has_quit = false;
  lua_pushinteger(L, game->exit_status);
  game->exit_status = 0;
  return 1;
}

static int l_quit(lua_State *L) {
  Game *game = this_game(L);
  int status = lua_isnoneornil(L, 1) ? 0 : check_long(L, 1, "status");
  if (status < 0 || status > 255)
    raise_argument(L, 1, "status", "RangeError", "must be from 0 to 255");
  game->exit_status = status;
  game->has_quit = true;
  return 0;
}

void open_run(lua_State *L, int game) {
  static const luaL_Reg functions[] = {{"run", l_run}, {"quit", l_quit}, {0}};
  game_add_functions(L, game, functions);
}
