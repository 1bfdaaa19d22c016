/* A game's files, for the bindings that load them. */
#pragma once
#include "bindings/game.h"

/* Finds the file whose path is at `index`, or raises. */
FilePath check_file(lua_State *L, int index, const Game *game);

/* Pushes the file's contents as a string, which also owns the result. */
Bytes push_file(lua_State *L, const FilePath *path);

/* What a loader made of a file, kept in the game's table `cache` for as long as the file stays the
 * same. cache_get pushes it and returns true, or pushes nothing; cache_put leaves it on top. */
bool cache_get(lua_State *L, int game, const char *cache, const FilePath *path);
void cache_put(lua_State *L, int game, const char *cache, const FilePath *path);
