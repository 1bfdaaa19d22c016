/* Animation frames, timers and clocks. */
#pragma once
#include <lua.h>

/* Two steps of a frame. */
void run_timers(lua_State *L, int game);
void run_frame_callbacks(lua_State *L, int game);
