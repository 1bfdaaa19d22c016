/* What games get in place of the parts of Lua whose results differ from one process or machine to
 * the next. */
#pragma once
#include <lua.h>

/* These add their functions to the table on top of the stack. */
void add_pairs_and_next(lua_State *L);
void add_stable_sort(lua_State *L);

/* Like luaopen_math: pushes a new `math`, which has a random generator of its own. */
int open_math(lua_State *L);
