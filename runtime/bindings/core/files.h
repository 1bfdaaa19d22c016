/* A game's files, for the bindings that load them. */
#pragma once
#include "bindings/core/game.h"

/* A string that is short enough to be a path, or raises. */
const char *check_path(lua_State *L, int index);

/* For a function of `tela`: finds the file whose path is at `index`, or raises. */
FilePath check_file(lua_State *L, int index, const Game *game);

/* For a file that was not found by check_file: adds it to those that the game has read. */
void note_read(lua_State *L, const FilePath *path);

/* Pushes the file's contents as a string, which also owns the result. */
Bytes push_file(lua_State *L, const FilePath *path);

/* Pushes the bytes as a string. They are freed even if that raises. */
void push_and_free(lua_State *L, Bytes bytes);
