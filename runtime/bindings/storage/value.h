/* Plain Lua data to and from the tokens of a save. */
#pragma once
#include <lua.h>

#include "storage/save.h"

/* Never raises and runs no Lua code. The caller frees `text`, whatever the result. */
bool value_encode(lua_State *L, int index, SaveText *text, Problem *problem);

/* `value` is well formed, and no finaliser can free it. */
void value_push(lua_State *L, Bytes value);
