/* A game in Lua: the userdata that owns a Game, its `tela` table and its callbacks. */
#pragma once
#include "bindings/object.h"
#include "loop/game.h"

typedef struct {
  Object object;
  Game game;
} GameObject;

extern const Class game_class;

/* The functions of `tela` and of its sub-tables find their game here. */
#define THIS_GAME lua_upvalueindex(1)

/* The host of this Lua state, created on first use with `threads` (0: the default). */
Host *host_of(lua_State *L, int threads);

/* Pushes a fresh game whose files start at the working directory. */
Game *game_push_new(lua_State *L);

/* Runs the script that the game's roots name, in an environment of its own. Takes `count`
 * arguments from the top of the stack, and leaves the script's first result. */
void game_run_script(lua_State *L, int game, int count);

/* One frame of the game in front: input, timers, then animation-frame callbacks. Raises what they
 * raise. */
void game_step(lua_State *L, int root);

Game *game_at(lua_State *L, int index);

/* For a function of `tela`: its game, after checking that it was not called with a colon. */
Game *this_game(lua_State *L);

/* Lua values that a game keeps alive, by name. `tela` is its table. */
int game_push_value(lua_State *L, int game, const char *name);  /* returns the type */
void game_set_value(lua_State *L, int game, const char *name);  /* pops it */
void game_push_table(lua_State *L, int game, const char *name); /* made on first use */

/* Adds functions to the table on top: `tela` or a sub-table. */
void game_add_functions(lua_State *L, int game, const luaL_Reg *functions);
