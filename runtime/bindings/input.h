/* Keys by the web's names. */
#pragma once
#include <lua.h>

/* The position of the key whose `code` is at the index. The error suggests the right name. */
int check_key(lua_State *L, int index);
