#include "bindings/core/near_miss.h"

#include <hb.h>

#include "base/letter_case.h"
#include "base/utf8.h"
#include "bindings/core/embedded.h"
#include "bindings/core/errors.h"

static int l_copy_names(lua_State *L) {
  const Names *names = lua_touserdata(L, 1);
  lua_createtable(L, names->count, 0);
  for (int i = 0; i < names->count; i++) {
    lua_pushstring(L, names->items[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

int l_list_folder(lua_State *L) {
  Names names;
  if (!folder_list(luaL_checkstring(L, 1), &names)) return 0;
  lua_pushcfunction(L, l_copy_names); /* protected, since running out of memory would leak them */
  lua_pushlightuserdata(L, &names);
  int status = lua_pcall(L, 1, 1, 0);
  names_free(&names);
  return status == LUA_OK ? 1 : lua_error(L);
}

// NOLINTNEXTLINE(misc-no-recursion): a character has at most four parts
static void add_folded(luaL_Buffer *folded, uint32_t character) {
  hb_codepoint_t first = 0, second = 0;
  if (hb_unicode_decompose(hb_unicode_funcs_get_default(), character, &first, &second)) {
    add_folded(folded, first);
    if (second) add_folded(folded, second);
  } else {
    char bytes[UTF8_LONGEST];
    luaL_addlstring(folded, bytes, utf8_put(bytes, unicode_upper(character)));
  }
}

/* fold(name) gives it decomposed and in upper case, much as macOS and Windows compare names. */
static int l_fold(lua_State *L) {
  Bytes rest;
  rest.text = luaL_checklstring(L, 1, &rest.size);
  luaL_Buffer folded;
  luaL_buffinit(L, &folded);
  while (rest.size > 0) add_folded(&folded, utf8_take(&rest));
  luaL_pushresult(&folded);
  return 1;
}

/* spell(typed, set) gives the nearest key, if one is near, and its distance in edits. */
static int l_spell(lua_State *L) {
  Suggestion suggestion = {luaL_checkstring(L, 1)};
  luaL_checktype(L, 2, LUA_TTABLE);
  suggestion_consider_keys(L, &suggestion, 2);
  lua_pushstring(L, suggestion.best);
  lua_pushinteger(L, suggestion.distance);
  return 2;
}

const char *push_near_miss(lua_State *L, const FileRoots *roots, const char *path,
                           const char *extension) {
  const char *places[] = {*roots->folder.text ? roots->folder.text : ".", roots->assets.text};
  FilePath normal, found;
  Problem ignored;
  for (int i = 0; i < 2 && *places[i] && path_normalise(&normal, path, &ignored); i++) {
    push_embedded(L, "near_miss");
    lua_pushcfunction(L, l_list_folder);
    lua_pushcfunction(L, l_fold);
    lua_pushcfunction(L, l_spell);
    lua_call(L, 3, 1);
    lua_pushstring(L, os_root_length(normal.text) ? NULL : places[i]);
    lua_pushstring(L, normal.text);
    lua_pushstring(L, extension);
    lua_call(L, 3, 1);
    const char *near = lua_tostring(L, -1);
    if (near && file_find(roots, near, &found, &ignored)) return near;
    lua_pop(L, 1);
  }
  return lua_pushstring(L, NULL);
}
