/* Paces Lua's collector. Left alone it works in bursts, which show as slow frames. */
#pragma once
#include <lua.h>
#include <stddef.h>

/* Only for a Lua state that is tela's own. Without this, collector_end_frame does nothing. */
void collector_start_pacing(lua_State *L);

/* Collects for a time in proportion to what the frame allocated. */
void collector_end_frame(lua_State *L);

/* Tells the collector about memory that it cannot see. Finalisers may run. */
void report_memory(lua_State *L, size_t size);
