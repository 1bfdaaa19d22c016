/* The input that lua/test/ sends. Each function takes a game first. */
#pragma once
#include "bindings/core/game.h"

extern const luaL_Reg test_input_functions[];

/* The game that the player would see, for the one at index 1. */
static inline Game *tested_game(lua_State *L) { return game_in_front(game_at(L, 1)); }
