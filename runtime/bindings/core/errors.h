/* The one place that words errors and warnings. Each names the game's file and line, even when
 * tela's own Lua code lies between. Raising is a longjmp: the caller must own nothing. */
#pragma once
#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>

#include "bindings/core/suggestion.h"

/* Chunks of tela's own Lua code have names that start with this. */
#define OWN_CHUNK_PREFIX "=tela/"

/* These take the formats of lua_pushfstring: %s, %d, %I, %f. */
_Noreturn void raise_error(lua_State *L, const char *format, ...);

/* raise_error for tela's own Lua code, which calls it as fail(message). */
int l_fail(lua_State *L);
/* The "file:line: " that it would put first, for an error that comes later. */
int l_position(lua_State *L);

/* Raises a message such as "IndexSizeError: arc: argument 3 (radius) ", followed by the format. */
_Noreturn void raise_argument(lua_State *L, int index, const char *name, const char *exception,
                              const char *format, ...);

/* A TypeError that says what was wanted and what came. */
_Noreturn void raise_type(lua_State *L, int index, const char *name, const char *wanted);

/* Writes to stderr, once for each line of the game. */
void warn_once(lua_State *L, const char *format, ...);
/* The same, once for each message. */
void warn_once_anywhere(lua_State *L, const char *message);
void forget_warnings(lua_State *L); /* once the lines may have changed */

/* The name by which the running C function was called. */
const char *called_name(lua_State *L);

/* Pushes a short description of a value, such as `"red"`, `12` or `a table`. */
const char *push_description(lua_State *L, int index);

/* A message handler for lua_pcall: adds a traceback of the game's own frames. */
int add_traceback(lua_State *L);
