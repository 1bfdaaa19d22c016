/* Running a game's frames from Lua's side. */
#pragma once
#include <lua.h>

#include "loop/runner.h"

/* Runs until the game ends. An error in it is raised again, with the game's traceback. */
void run_frames(lua_State *L, int game, const RunOptions *options);
