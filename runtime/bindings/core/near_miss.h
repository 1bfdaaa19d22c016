/* The file that a game probably meant. lua/near_miss.lua chooses it. */
#pragma once
#include <lua.h>

#include "files/roots.h"

/* Pushes a path that the game would find and that is like `path`, or nil. Of names that differ by
 * more than letter case, only those that end with `extension` count. */
const char *push_near_miss(lua_State *L, const FileRoots *roots, const char *path,
                           const char *extension);

/* list(folder) gives folder_list's names, or nil. */
int l_list_folder(lua_State *L);
