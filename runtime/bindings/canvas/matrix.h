/* DOMMatrix in 2D, and the dictionaries that stand in for matrices and points. */
#pragma once
#include "bindings/core/object.h"

int push_matrix(lua_State *L, Matrix matrix);

/* A DOMMatrix, a table with some of its fields, or nil. If it is not finite, warns and returns
 * false: the standard ignores such a call. */
bool read_matrix(lua_State *L, int index, Matrix *matrix);

/* A table's x and y; a missing one is 0. */
Point to_point(lua_State *L, int table);
