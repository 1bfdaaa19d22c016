#include "bindings/module.h"

#include "bindings/game/create.h"
#include "bindings/test/test.h"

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
  os_fill_standard_streams();
  preload_modules(L);
  game_push_new(L);
  game_push_value(L, -1, GAME_TELA);
  return 1;
}
