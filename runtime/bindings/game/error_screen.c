#include "bindings/game/error_screen.h"

#include "base/strings.h"
#include "bindings/core/embedded.h"
#include "bindings/core/files.h"
#include "bindings/game/create.h"

/* Raises for a path that is not a file, such as the name of a chunk from `load`. */
static int l_read_source(lua_State *L) {
  FilePath path;
  string_copy(path.text, luaL_checkstring(L, 1), sizeof path.text);
  push_file(L, &path);
  return 1;
}

Game *push_error_screen(lua_State *L, int failed, const char *report, const char *footer) {
  const Game *front = game_in_front(game_at(L, failed));
  Game *game = game_push_new(L);
  int index = lua_gettop(L);
  game->is_driven = true;
  game->roots.pack = front->roots.pack; /* for its fonts */
  game->screen.settings.fullscreen = front->screen.settings.fullscreen;
  if (!input_inherit_gamepads(&game->input, &front->input)) raise_error(L, OUT_OF_MEMORY);
  push_embedded(L, "error_screen");
  game_push_value(L, index, GAME_TELA);
  lua_pushstring(L, report);
  lua_pushstring(L, footer);
  lua_pushcfunction(L, l_read_source);
  push_embedded(L, "ui/look");
  lua_call(L, 0, 1);
  lua_call(L, 5, 0);
  return game;
}
