/* One frame of a game. */
#pragma once
#include <lua.h>

/* Gives the game in front its input, timers and animation-frame callbacks, in that order. Raises
 * what they raise. */
void game_step(lua_State *L, int root);
