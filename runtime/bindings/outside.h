/* What a game takes from outside itself, on its way to the game's journal and its watch. */
#pragma once
#include "bindings/game.h"

/* Before the script runs, with its tela.ScriptSupport on top. Gives a replayed game its storage,
 * and adds `observe(env)` for lua/environment.lua. */
void observe_outside(lua_State *L, int game);

/* Writes down the storage and the fonts that the game, and those it launched, have begun to use. */
void note_storage_and_fonts(lua_State *L, int game);
