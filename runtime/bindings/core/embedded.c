#include "bindings/core/embedded.h"

#include <string.h>

#include "base/decimal.h"
#include "bindings/core/errors.h"
#include "bindings/core/importers.h"
#include "vm/repeatable.h"

static const EmbeddedChunk chunks[] = {
#include "embedded_chunks.h" /* written by meson.build */
    {0},
};

/* The globals as they were before any game ran, but with tela's `math`. */
static void push_own_globals(lua_State *L) {
  if (luaL_getsubtable(L, LUA_REGISTRYINDEX, "tela.globals")) return;
  open_math(L);
  lua_setfield(L, -2, "math");
  lua_newtable(L);
  lua_pushglobaltable(L);
  lua_setfield(L, -2, "__index");
  lua_setmetatable(L, -2);
}

static const EmbeddedChunk *find_chunk(const EmbeddedChunk *list, const char *name) {
  while (list->name && strcmp(list->name, name) != 0) list++;
  return list->name ? list : NULL;
}

void push_embedded(lua_State *L, const char *name) {
  const EmbeddedChunk *chunk = find_chunk(chunks, name);
  if (!chunk) chunk = find_chunk(importer_chunks, name);
  if (!chunk) raise_error(L, "tela was built without runtime/lua/%s.lua", name);
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, chunk) == LUA_TFUNCTION) return;
  lua_pop(L, 1);
  const char *chunk_name = lua_pushfstring(L, OWN_CHUNK_PREFIX "%s", name);
  if (luaL_loadbufferx(L, chunk->source, strlen(chunk->source), chunk_name, "t") != LUA_OK)
    lua_error(L);
  lua_remove(L, -2);
  push_own_globals(L);
  lua_setupvalue(L, -2, 1);
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, chunk);
}

int raise_cause(lua_State *L, const char *cause) {
  lua_pushstring(L, cause);
  return lua_error(L);
}

/* run(name, ...) runs another of tela's chunks. */
static int l_run(lua_State *L) {
  push_embedded(L, luaL_checkstring(L, 1));
  lua_replace(L, 1);
  lua_call(L, lua_gettop(L) - 1, 1);
  return 1;
}

static int l_describe(lua_State *L) {
  push_description(L, 1);
  return 1;
}

/* suggest(typed, table) gives "; did you mean ...?" from the table's keys. */
static int l_suggest(lua_State *L) {
  Suggestion suggestion = {.typed = luaL_tolstring(L, 1, NULL)};
  luaL_checktype(L, 2, LUA_TTABLE);
  suggestion_consider_keys(L, &suggestion, 2);
  push_suggestion(L, &suggestion);
  return 1;
}

static int l_format_number(lua_State *L) {
  char text[DECIMAL_TEXT_SIZE];
  lua_pushstring(L, decimal_format(text, luaL_checknumber(L, 1), DECIMAL_SHORTEST));
  return 1;
}

void push_support(lua_State *L) {
  static const luaL_Reg functions[] = {{"run", l_run},
                                       {"fail", l_fail},
                                       {"describe", l_describe},
                                       {"suggest", l_suggest},
                                       {"position", l_position},
                                       {"formatNumber", l_format_number},
                                       {0}};
  lua_newtable(L);
  luaL_setfuncs(L, functions, 0);
}
