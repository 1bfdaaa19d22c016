/* What games get in place of Lua's `pairs`, `next` and `table.sort`, whose orders differ from one
 * process to the next. Each adds its functions to the table on top of the stack. */
#pragma once
#include <lua.h>

void add_pairs_and_next(lua_State *L);
void add_stable_sort(lua_State *L);
