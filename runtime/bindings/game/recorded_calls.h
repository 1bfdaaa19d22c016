/* Lua's own functions that ask the world outside the game, such as os.time. Their answers pass
 * through the game's journal, so that a replay gets the same ones. */
#pragma once
#include <lua.h>

/* Wraps those in the game's globals at index `env`. */
void record_calls(lua_State *L, int game, int env);
