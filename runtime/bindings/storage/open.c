#include "bindings/modules.h"

void open_storage(lua_State *L, int game) {}
