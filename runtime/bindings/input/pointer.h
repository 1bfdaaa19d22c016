/* Events of the mouse, fingers and the wheel. */
#pragma once
#include <lua.h>

#include "device/event.h"

void dispatch_pointer(lua_State *L, int game, const Event *event);
