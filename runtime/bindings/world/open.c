#include "bindings/modules.h"

void open_world(lua_State *L, int game) {}
