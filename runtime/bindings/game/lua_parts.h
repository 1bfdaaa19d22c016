/* The parts of `tela` that are written in Lua, and what they need from C. */
#pragma once
#include <lua.h>

/* Adds them to the `tela` table on top, which already has the parts in C. */
void open_lua_parts(lua_State *L, int game);

void draw_widgets(lua_State *L, int game);
