/* Who listens to which events of a game. */
#pragma once
#include <lua.h>
#include <stdbool.h>

/* These take the type, the listener and any options from index `first` on. */
void listeners_add(lua_State *L, int game, int first);
void listeners_remove(lua_State *L, int game, int first);

/* If anyone listens to `type`, pushes an event table for the caller to fill in and to send. */
bool event_begin(lua_State *L, int game, const char *type);

/* Calls the listeners with the table on top, and pops it. */
void event_send(lua_State *L, int game, const char *type);
