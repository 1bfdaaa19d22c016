/* Ctrl-C and the like. A session ends by itself, between two frames. This is for a game that does
 * not get there, as in an endless loop. */
#pragma once
#include <lua.h>

/* If Lua is still running a moment after an interrupt, prints where, calls `finish_files`, and ends
 * the process. */
void interrupt_stuck_games(lua_State *L, void (*finish_files)(void *data), void *data);

/* The session has seen the interrupt, or is over. */
void interrupt_stand_down(void);
