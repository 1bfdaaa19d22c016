/* tela.launch: a game runs a child in its window, and stands still until the child quits. */
#pragma once
#include <lua.h>

/* The rest of tela.launch, whose stack holds the path, the options and a fresh game. */
void launch_child(lua_State *L);

/* Pushes the game that the player sees: `game` or one that it launched. Returns its index. */
int push_front_game(lua_State *L, int game);

/* Goes back to the parent of a child that has ended. */
void return_from_children(lua_State *L, int game);
