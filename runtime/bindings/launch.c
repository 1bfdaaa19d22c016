/* tela.launch: a game runs another in its window, and stands still until that one quits. */
#include "bindings/files.h"
#include "bindings/game.h"
#include "bindings/input.h"
#include "bindings/modules.h"
#include "bindings/outside.h"
#include "bindings/storage/storage.h"

enum { DEEPEST_LAUNCH = 16 };

static void inherit(Game *guest, Game *game) {
  guest->seed = (int64_t)((uint64_t)game->seed + (uint64_t)++game->launch_count);
  guest->depth = game->depth + 1;
  guest->is_headless = game->is_headless;
  guest->is_sandboxed = game->is_sandboxed;
  guest->is_driven = true;
  guest->journal = game->journal;
  guest->captures = game->captures;
  guest->watch = game->watch;
  guest->screen.display = game->screen.display;
  guest->screen.settings.fullscreen = game->screen.settings.fullscreen;
}

/* With no disk to keep them, the saves of a sandboxed run's guests wait in a table, by script. */
static const char SAVES[] = "guestSaves";

static void give_save(lua_State *L, int game, int guest) {
  game_push_table(L, game, SAVES);
  if (lua_getfield(L, -1, game_at(L, guest)->roots.script.text) == LUA_TSTRING)
    restore_storage(L, guest, lua_tostring(L, -1), lua_rawlen(L, -1));
  lua_pop(L, 1);
  game_set_value(L, guest, SAVES);
}

static void keep_saves(lua_State *L, int game) {
  game_push_table(L, game, SAVES);
  for (game_push_value(L, game, "guest"); !lua_isnil(L, -1); lua_remove(L, -2)) {
    push_storage(L, lua_gettop(L));
    lua_setfield(L, -3, game_at(L, -2)->roots.script.text);
    game_push_value(L, -1, "guest");
  }
  lua_pop(L, 2);
}

/* The journal finds a guest here even if its script fails. Takes it from the top of the stack. */
static void set_last_launched(lua_State *L, int game) {
  note_storage_and_fonts(L, game);
  game_set_value(L, game, "lastLaunched");
}

/* Returns how many. */
static int push_arguments(lua_State *L) {
  if (!push_option(L, 2, "args")) return 0;
  if (!lua_istable(L, -1) || lua_rawlen(L, -1) > 1000) raise_option(L, "args", "a short list");
  int list = lua_gettop(L), count = (int)lua_rawlen(L, list);
  luaL_checkstack(L, count + LUA_MINSTACK, NULL);
  for (int i = 1; i <= count; i++) lua_rawgeti(L, list, i);
  return count;
}

static int l_launch(lua_State *L) {
  static const char *const known[] = {"args", "exitKey", "onExit", NULL};
  Game *game = this_game(L);
  const char *path = check_path(L, 1);
  check_options(L, 2, known);
  lua_settop(L, 2);
  if (!push_option(L, 2, "onExit")) lua_pushnil(L);
  else if (!lua_isfunction(L, -1)) raise_option(L, "onExit", "a function");
  int on_exit = lua_gettop(L);
  int exit_key = option_string(L, 2, "exitKey", NULL) ? check_key(L, lua_gettop(L)) : 0;
  if (game->depth >= DEEPEST_LAUNCH)
    raise_error(L, "RangeError: games launch games more than %d deep", DEEPEST_LAUNCH);

  Game *guest = game_push_new(L);
  int guest_index = lua_gettop(L);
  FilePath placed;
  Problem problem;
  if (!file_place(&game->roots, path, &placed, &problem) ||
      !roots_for_game(&guest->roots, placed.text, &problem))
    raise_error(L, "NotFoundError: %s", problem.text);
  inherit(guest, game);
  guest->exit_key = exit_key;
  if (!input_inherit_gamepads(&guest->input, &game->input)) raise_error(L, OUT_OF_MEMORY);
  if (game->is_sandboxed) give_save(L, THIS_GAME, guest_index);
  lua_pushvalue(L, guest_index);
  set_last_launched(L, THIS_GAME);
  game_run_script(L, guest_index, push_arguments(L));

  lua_pushvalue(L, on_exit);
  game_set_value(L, THIS_GAME, "onGuestExit");
  lua_pushvalue(L, guest_index);
  game_set_value(L, THIS_GAME, "guest");
  game->guest = guest;
  game_suspend_sound(game);
  return 0;
}

/* To the game, it is as if the window had lost the focus and got it back. */
static void come_back(lua_State *L, int game_index) {
  Game *game = game_at(L, game_index), *guest = game->guest;
  int status = guest->exit_status;
  if (game->is_sandboxed) keep_saves(L, game_index);
  lua_pushnil(L);
  set_last_launched(L, game_index);
  game->screen.settings.fullscreen = guest->screen.settings.fullscreen;
  game->guest = NULL;
  game_suspend_sound(game_in_front(guest));
  game_resume_sound(game);
  bool queued = input_push(&game->input, &(Event){.type = EVENT_BLUR}) &&
                input_push(&game->input, &(Event){.type = EVENT_FOCUS}) &&
                input_inherit_gamepads(&game->input, &guest->input);
  lua_pushnil(L);
  game_set_value(L, game_index, "guest");
  if (!queued) raise_error(L, OUT_OF_MEMORY);
  if (game_push_value(L, game_index, "onGuestExit") == LUA_TNIL) {
    lua_pop(L, 1);
    return;
  }
  lua_pushinteger(L, status);
  lua_call(L, 1, 0);
}

int push_front_game(lua_State *L, int game) {
  lua_pushvalue(L, game);
  while (game_at(L, -1)->guest) {
    game_push_value(L, -1, "guest");
    lua_remove(L, -2);
  }
  return lua_gettop(L);
}

void return_from_guests(lua_State *L, int game_index) {
  lua_pushvalue(L, game_index);
  for (const Game *guest; (guest = game_at(L, -1)->guest);) {
    if (guest->has_quit || (!guest->screen.canvas && !guest->guest && !game_has_work(guest))) {
      come_back(L, lua_gettop(L));
      break;
    }
    game_push_value(L, -1, "guest");
    lua_remove(L, -2);
  }
  lua_pop(L, 1);
}

void open_launch(lua_State *L, int game) {
  static const luaL_Reg functions[] = {{"launch", l_launch}, {0}};
  game_add_functions(L, game, functions);
}
