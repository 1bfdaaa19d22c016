/* What luaL_newstate would give `warn`; a state with its own allocator has to do without that. */
#pragma once
#include <lua.h>

/* As in `lua`, warnings go to stderr, and are off until warn("@on"). */
void start_lua_warnings(lua_State *L);
