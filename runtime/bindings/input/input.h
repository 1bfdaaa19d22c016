/* The queue's events, as the web's. */
#pragma once
#include <lua.h>

#include "device/event.h"

/* The position of the key whose `code` is at the index. The error suggests the right name. */
int check_key(lua_State *L, int index);

/* The buttons and then the axes, ending with NULL. */
extern const char *const gamepad_control_names[];

/* A step of a frame: sends all that is queued. */
void dispatch_input(lua_State *L, int game);
