/* Lua's memory, and the age of each object in it, by which `pairs` orders keys. */
#pragma once
#include <lua.h>
#include <stdint.h>

/* A state on tela's own allocator. NULL when out of memory. */
lua_State *heap_new_state(void);
void heap_close_state(lua_State *L);

/* In any other state, objects have an age from this call on. */
void heap_start_counting(lua_State *L);

/* Of a table, function, coroutine or userdata: a later one has a greater number. It is 0 for one
 * that has no age. */
uint64_t heap_birth(lua_State *L, int index);
