/* require("tela.test"). */
#pragma once
#include <lua.h>

int luaopen_tela_test(lua_State *L);
