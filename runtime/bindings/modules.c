#include "bindings/modules.h"

#include "bindings/game.h"

void open_modules(lua_State *L, int game) {
  set_string(L, "version", TELA_VERSION);
  open_canvas(L, game);
  open_files(L, game);
  open_image(L, game);
  open_image_data(L, game);
  open_input(L, game);
  open_launch(L, game);
  open_matrix(L, game);
  open_path2d(L, game);
  open_run(L, game);
  open_time(L, game);
  open_text(L, game);
  open_world(L, game);
  open_audio(L, game);
  open_storage(L, game);
  open_window(L, game);
  open_scripted(L, game);
}

void preload_modules(lua_State *L) {
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  lua_pushcfunction(L, luaopen_tela_test);
  lua_setfield(L, -2, "tela.test");
  lua_pop(L, 1);
}

/* require("tela") in a stock interpreter. Each call starts a fresh game, so nothing leaks from one
 * busted file to the next. */
__attribute__((visibility("default"))) int luaopen_tela(lua_State *L) {
  luaL_checkversion(L);
  preload_modules(L);
  game_push_new(L);
  game_push_value(L, -1, "tela");
  return 1;
}
