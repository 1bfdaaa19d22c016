#include <lualib.h>
#include <stdio.h>

#include "bindings/error_screen.h"
#include "bindings/modules.h"
#include "bindings/run.h"
#include "cli/commands/commands.h"
#include "cli/options.h"

typedef struct {
  Options options;
  int status; /* what to exit with if an error is raised now */
} Launch;

static int l_run_script(lua_State *L) {
  game_run_script(L, 1, lua_gettop(L) - 1);
  return 0;
}

static void run_script(lua_State *L, int game, const Options *options) {
  luaL_checkstack(L, options->argument_count + 3, "too many arguments");
  lua_pushcfunction(L, add_traceback);
  int handler = lua_gettop(L);
  lua_pushcfunction(L, l_run_script);
  lua_pushvalue(L, game);
  for (int i = 0; i < options->argument_count; i++) lua_pushstring(L, options->arguments[i]);
  if (lua_pcall(L, options->argument_count + 1, 0, handler) != LUA_OK) lua_error(L);
}

/* Takes the game and the Options. */
static int l_run_to_end(lua_State *L) {
  const Options *options = lua_touserdata(L, 2);
  Host *host = game_at(L, 1)->host;
  Problem problem;
  if (options->wav) host->wav = wav_create(OUTPUT_RATE, 2, &problem);
  if (options->wav && !host->wav) raise_error(L, "%s", problem.text);
  run_script(L, 1, options);
  run_frames(L, 1, &options->run);
  if (host->wav && !wav_save(host->wav, options->wav, &problem)) raise_error(L, "%s", problem.text);
  return 0;
}

static void report(const char *message) {
  fflush(stdout);
  fprintf(stderr, "tela: %s\n", message);
}

static Game *push_game(lua_State *L, const Options *options) {
  Host *host = host_of(L, options->threads);
  Game *game = game_push_new(L);
  Problem problem;
  if (!roots_for_game(&game->roots, options->game, &problem)) raise_error(L, "%s", problem.text);
  if (!options->is_headless && !host_window(host, &problem))
    raise_error(L, "%s; run with --headless to go without one", problem.text);
  game->is_headless = options->is_headless;
  game->is_driven = true;
  if (options->has_seed) game->seed = options->seed;
  return game;
}

static int l_play(lua_State *L) {
  Launch *launch = lua_touserdata(L, 1);
  Options *options = &launch->options;
  luaL_openlibs(L);
  preload_modules(L);
  const Game *game = push_game(L, options);
  int game_index = lua_gettop(L);

  launch->status = EXIT_GAME_ERROR;
  lua_pushcfunction(L, l_run_to_end);
  lua_pushvalue(L, game_index);
  lua_pushlightuserdata(L, options);
  if (lua_pcall(L, 2, 0, 0) == LUA_OK) {
    launch->status = game->exit_status;
    return 0;
  }
  report(lua_tostring(L, -1));
  /* With --frames, nobody is there to close the window. */
  if (options->is_headless || options->run.frames != UNTIL_IT_ENDS || game->has_quit) return 0;
  push_error_screen(L, game_index, lua_tostring(L, -1),
                    "Press Escape to quit. The terminal has this message too.");
  run_frames(L, -1, &(RunOptions){.frames = UNTIL_IT_ENDS});
  return 0;
}

static int play(Launch *launch) {
  lua_State *L = luaL_newstate();
  if (!L) {
    report(OUT_OF_MEMORY);
    return EXIT_GAME_ERROR;
  }
  lua_pushcfunction(L, l_play);
  lua_pushlightuserdata(L, launch);
  if (lua_pcall(L, 1, 0, 0) != LUA_OK) report(lua_tostring(L, -1));
  lua_close(L);
  return launch->status;
}

int main(int argc, char **argv) {
  Launch launch = {.status = EXIT_WRONG_CALL};
  Problem problem;
  const char *packed = packed_game();
  if (!packed && command_run(argc, argv, &launch.status)) return launch.status;
  if (!options_parse(&launch.options, packed, argc, argv, &problem)) {
    fprintf(stderr, "tela: %s (see tela --help)\n", problem.text);
    return EXIT_WRONG_CALL;
  }
  switch (launch.options.action) {
  case ACTION_HELP: fputs(USAGE, stdout); break;
  case ACTION_VERSION: puts("tela " TELA_VERSION); break;
  case ACTION_PLAY: return play(&launch);
  }
  return 0;
}
