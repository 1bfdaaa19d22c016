/* Making a game and its `tela` table. */
#pragma once
#include "bindings/core/game.h"

/* Pushes a fresh game whose files start at the working directory. */
Game *game_push_new(lua_State *L);
