#include "bindings/modules.h"
#include "bindings/world/pictures.h"
#include "bindings/world/world.h"

void open_world(lua_State *L, int game) {
  static const luaL_Reg functions[] = {
      {"createWorld", l_create_world},
      {"createSpriteSheet", l_create_sprite_sheet},
      {"createTileMap", l_create_tile_map},
      {"overlap", l_overlap},
      {0},
  };
  game_add_functions(L, game, functions);
}
