#include "bindings/modules.h"

void open_audio(lua_State *L, int game) {}
