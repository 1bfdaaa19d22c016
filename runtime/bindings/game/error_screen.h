/* Shows an error in the window, in place of the game that raised it. */
#pragma once
#include "bindings/core/game.h"

/* Pushes a fresh game that shows `report`, with `footer` to say what the player can do. It quits on
 * Escape. `failed` is the game whose files the report names. */
Game *push_error_screen(lua_State *L, int failed, const char *report, const char *footer);
