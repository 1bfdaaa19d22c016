/* How Lua programs reach tela. */
#pragma once
#include <lua.h>

/* Lets `require` find tela.test. */
void preload_modules(lua_State *L);

int luaopen_tela(lua_State *L);
