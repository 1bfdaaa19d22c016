#include "bindings/outside.h"

#include <glib.h>
#include <xxhash.h>

#include "bindings/storage/storage.h"
#include "bindings/text/typesetter.h"

/* A wrapper has the upvalues of the C function that it wraps, and then that function and the game.
 * It calls the function directly, so errors read as they would without it. */
static void wrap(lua_State *L, int table, const char *name, int game, lua_CFunction wrapper) {
  lua_getfield(L, table, name);
  int original = lua_gettop(L), count = 0;
  if (lua_iscfunction(L, original)) {
    while (lua_getupvalue(L, original, count + 1)) count++;
    lua_pushvalue(L, original);
    lua_pushvalue(L, game);
    lua_pushcclosure(L, wrapper, count + 2);
    lua_setfield(L, table, name);
  }
  lua_pop(L, 1);
}

static int last_upvalue(lua_State *L) {
  int count = 2;
  while (!lua_isnone(L, lua_upvalueindex(count + 1))) count++;
  return count;
}

static int call_wrapped(lua_State *L) {
  return lua_tocfunction(L, lua_upvalueindex(last_upvalue(L) - 1))(L);
}

static Game *wrapping_game(lua_State *L) { return game_at(L, lua_upvalueindex(last_upvalue(L))); }

/* Replaces the number or the string on top with the journal's answer. */
static void recall(lua_State *L, RecordTag tag) {
  Journal *journal = wrapping_game(L)->journal;
  if (lua_isinteger(L, -1)) {
    lua_pushinteger(L, journal_integer(journal, tag, lua_tointeger(L, -1)));
  } else if (lua_type(L, -1) == LUA_TNUMBER) {
    lua_pushnumber(L, journal_real(journal, tag, lua_tonumber(L, -1)));
  } else if (lua_isboolean(L, -1)) {
    lua_pushboolean(L, journal_integer(journal, tag, lua_toboolean(L, -1)) != 0);
  } else if (lua_isstring(L, -1)) {
    Bytes text = {(uint8_t *)lua_tostring(L, -1), lua_rawlen(L, -1)};
    text = journal_bytes(journal, tag, text);
    lua_pushlstring(L, (const char *)text.data, text.size);
  } else {
    return;
  }
  lua_replace(L, -2);
}

static int call_and_recall(lua_State *L, RecordTag tag) {
  call_wrapped(L);
  recall(L, tag);
  return 1;
}

static int l_time(lua_State *L) { return call_and_recall(L, RECORD_TIME); }
static int l_clock(lua_State *L) { return call_and_recall(L, RECORD_CPU_CLOCK); }

static int l_date(lua_State *L) {
  static const char *const fields[] = {"year", "month", "day",  "hour", "min",
                                       "sec",  "yday",  "wday", "isdst"};
  call_and_recall(L, RECORD_DATE);
  for (int i = 0; i < COUNT_OF(fields) && lua_istable(L, -1); i++) {
    lua_getfield(L, -1, fields[i]);
    recall(L, RECORD_DATE);
    lua_setfield(L, -2, fields[i]);
  }
  return 1;
}

static int l_collect_garbage(lua_State *L) {
  bool is_count = lua_type(L, 1) == LUA_TSTRING && g_str_equal(lua_tostring(L, 1), "count");
  return is_count ? call_and_recall(L, RECORD_MEMORY) : call_wrapped(L);
}

static int l_random_seed(lua_State *L) {
  if (lua_isnone(L, 1)) {
    lua_pushinteger(L, (lua_Integer)((uint64_t)g_random_int() << 32 | g_random_int()));
    recall(L, RECORD_SEED);
  }
  return call_wrapped(L);
}

/* The process ends at once, so the run's files are finished first. */
static int l_exit(lua_State *L) {
  Game *game = game_in_front(wrapping_game(L));
  if (!lua_isboolean(L, 1)) luaL_optinteger(L, 1, 0); /* a wrong call must leave them open */
  note_storage_and_fonts(L, lua_upvalueindex(last_upvalue(L)));
  Problem problem;
  if (!game_close_files(game, game->screen.canvas ? &game->screen : NULL, &problem))
    raise_error(L, "%s", problem.text);
  return call_wrapped(L);
}

/* Whether or not the file is there. */
static int l_load_watched(lua_State *L) {
  Game *game = wrapping_game(L);
  if (lua_type(L, 1) == LUA_TSTRING) watch_game_path(game->watch, &game->roots, lua_tostring(L, 1));
  return call_wrapped(L);
}

static int l_observe(lua_State *L) {
  enum { ENV = 1, OS, MATH };
  lua_settop(L, ENV);
  lua_getfield(L, ENV, "os");
  lua_getfield(L, ENV, "math");
  lua_pushvalue(L, MATH);
  game_set_value(L, THIS_GAME, "math"); /* tela.random draws from it */
  if (!this_game(L)->journal) return 0;
  wrap(L, ENV, "collectgarbage", THIS_GAME, l_collect_garbage);
  wrap(L, OS, "time", THIS_GAME, l_time);
  wrap(L, OS, "exit", THIS_GAME, l_exit);
  wrap(L, OS, "date", THIS_GAME, l_date);
  wrap(L, OS, "clock", THIS_GAME, l_clock);
  wrap(L, MATH, "randomseed", THIS_GAME, l_random_seed);
  return 0;
}

static void watch_loaders(lua_State *L, int game, int support) {
  wrap(L, support, "find", game, l_load_watched);
  game_push_value(L, game, "tela");
  int tela = lua_gettop(L);
  for (lua_pushnil(L); lua_next(L, tela); lua_pop(L, 1)) {
    const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
    if (g_str_has_prefix(name, "load") || g_str_equal(name, "readFile"))
      wrap(L, tela, name, game, l_load_watched);
  }
  lua_pop(L, 1);
}

void observe_outside(lua_State *L, int game_index) {
  static const luaL_Reg functions[] = {{"observe", l_observe}, {0}};
  Game *game = game_at(L, game_index);
  game_add_functions(L, game_index, functions);
  if (game->watch) {
    watch_file(game->watch, game->roots.script.text);
    watch_loaders(L, game_index, lua_gettop(L));
  }
  if (!game->journal) return;
  game->noted.number = game->journal->games_started++;
  Bytes save;
  if (journal_find_storage(game->journal, game->noted.number, &save))
    restore_storage(L, game_index, (const char *)save.data, save.size);
}

static void note_storage(lua_State *L, int game_index, Game *game) {
  if (game->noted.has_storage) return;
  game->noted.has_storage = game_push_value(L, game_index, "storageAtStart") == LUA_TSTRING;
  if (game->noted.has_storage)
    journal_write_storage(game->journal, game->noted.number,
                          (Bytes){(uint8_t *)lua_tostring(L, -1), lua_rawlen(L, -1)});
  lua_pop(L, 1);
}

static void note_font(Journal *journal, const FontFile *font) {
  const unsigned directory = 4096; /* the start of a font has a checksum of each of its parts */
  unsigned size = 0;
  const char *bytes = hb_blob_get_data(font->bytes, &size);
  g_autofree char *name = g_path_get_basename(font->path);
  g_autofree char *text =
      g_strdup_printf("%s (%08x)", name, (unsigned)XXH3_64bits(bytes, MIN(size, directory)));
  journal_write(journal, RECORD_FONT, text, strlen(text));
}

static void note_fonts(lua_State *L, int game_index, Game *game) {
  bool has_fonts = game_push_value(L, game_index, "typesetter") != LUA_TNIL;
  lua_pop(L, 1);
  if (!has_fonts) return;
  GSList *files = g_slist_nth(game_typesetter(L, game_index)->set.files, game->noted.fonts);
  for (; files; files = files->next, game->noted.fonts++) note_font(game->journal, files->data);
}

void note_storage_and_fonts(lua_State *L, int game) {
  if (!game_at(L, game)->journal) return;
  for (lua_pushvalue(L, game); !lua_isnil(L, -1); lua_remove(L, -2)) {
    int index = lua_gettop(L);
    note_storage(L, index, game_at(L, index));
    note_fonts(L, index, game_at(L, index));
    game_push_value(L, index, "lastLaunched");
  }
  lua_pop(L, 1);
}
