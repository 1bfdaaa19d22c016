/* `require`, `load` and `dofile` for globals that are not the state's own. They are C, as in stock
 * Lua, so that hooks and stack levels see what they would there. tela.ScriptSupport, in
 * lua/environment.lua, describes each. */
#pragma once
#include <lua.h>

/* Adds its functions to the table on top of the stack. */
void add_loading(lua_State *L);

/* Undoes `takeGlobals`, so that its game can be collected. */
void give_back_globals(lua_State *L);
