/* What loaders have made of files. A file that stays the same gives the same value, for as long as
 * the game can reach that value. */
#pragma once
#include "bindings/core/game.h"

/* Pushes the value and returns true, or pushes nothing. `kind` keeps loaders apart. */
bool cache_get(lua_State *L, int game, const char *kind, const FilePath *path);

/* Leaves the value on top, and tells the collector of its `size` in bytes outside Lua. */
void cache_put(lua_State *L, int game, const char *kind, const FilePath *path, size_t size);

/* Once a frame: lets go of what has not been asked for lately. */
void cache_end_frame(lua_State *L, int game);
