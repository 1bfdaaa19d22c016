/* Running a game's script, through lua/environment.lua. */
#pragma once
#include <lua.h>

/* Runs the script that the game's roots name, in an environment of its own. Takes `count`
 * arguments from the top of the stack, and leaves the script's first result. */
void game_run_script(lua_State *L, int game, int count);
