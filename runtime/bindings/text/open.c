#include "bindings/modules.h"

void open_text(lua_State *L, int game) {}
