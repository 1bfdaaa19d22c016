/* A game's fonts in Lua. */
#pragma once
#include "bindings/canvas/context.h"
#include "canvas/text.h"

/* The typesetter of the game at index `game`, made on first use. */
Typesetter *game_typesetter(lua_State *L, int game);

/* The same for the context at index 1. */
Typesetter *context_typesetter(lua_State *L, Context *context);
