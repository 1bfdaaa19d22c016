/* Shared by the files that serve lua/test.lua. */
#pragma once
#include "bindings/game.h"

extern const luaL_Reg test_input_functions[];

/* The game that the player would see, for the one at index 1. */
Game *tested_game(lua_State *L);
