#include "bindings/core/embedded.h"

#include <string.h>

#include "base/array.h"
#include "bindings/core/errors.h"

static const struct {
  const char *name, *source;
} chunks[] = {
#include "embedded_chunks.h" /* written by meson.build */
};

void push_embedded(lua_State *L, const char *name) {
  for (int i = 0; i < COUNT_OF(chunks); i++) {
    if (strcmp(chunks[i].name, name) != 0) continue;
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &chunks[i]) == LUA_TFUNCTION) return;
    lua_pop(L, 1);
    const char *chunk_name = lua_pushfstring(L, OWN_CHUNK_PREFIX "%s", name);
    if (luaL_loadbufferx(L, chunks[i].source, strlen(chunks[i].source), chunk_name, "t") != LUA_OK)
      lua_error(L);
    lua_remove(L, -2);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &chunks[i]);
    return;
  }
  raise_error(L, "tela was built without runtime/lua/%s.lua", name);
}
