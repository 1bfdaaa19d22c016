/* The parts of the `tela` table. Each open_ function adds its names to the table on top of the
 * stack; `game` is the absolute index of the game's userdata. */
#pragma once
#include <lua.h>

void open_modules(lua_State *L, int game); /* all of them */

void open_canvas(lua_State *L, int game);
void open_files(lua_State *L, int game);
void open_image(lua_State *L, int game);
void open_image_data(lua_State *L, int game);
void open_input(lua_State *L, int game);
void open_launch(lua_State *L, int game);
void open_matrix(lua_State *L, int game);
void open_path2d(lua_State *L, int game);
void open_run(lua_State *L, int game);
void open_scripted(lua_State *L, int game); /* after the others, which it uses */
void open_time(lua_State *L, int game);
void open_text(lua_State *L, int game);
void open_world(lua_State *L, int game);
void open_audio(lua_State *L, int game);
void open_storage(lua_State *L, int game);
void open_window(lua_State *L, int game);

/* The steps of a frame. */
void dispatch_input(lua_State *L, int game);
void run_timers(lua_State *L, int game);
void run_frame_callbacks(lua_State *L, int game);
void draw_widgets(lua_State *L, int game);

/* Pushes the game that the player sees, which may be one that `game` launched. Returns its index.
 */
int push_front_game(lua_State *L, int game);
void return_from_guests(lua_State *L, int game); /* those that have ended */

/* What lua/environment.lua needs from C. */
void push_script_support(lua_State *L, int game);

/* Lets `require` find tela.test. */
void preload_modules(lua_State *L);
int luaopen_tela_test(lua_State *L);
