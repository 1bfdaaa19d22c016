/* The queue's events, as the web's. */
#pragma once
#include <lua.h>

#include "platform/event.h"

/* The position of the key whose `code` is at the index. The error suggests the right name. */
int check_key(lua_State *L, int index);

/* The buttons and then the axes, ending with NULL. */
extern const char *const gamepad_control_names[];

/* For the mouse, fingers and the wheel. */
void dispatch_pointer(lua_State *L, int game, const Event *event);
