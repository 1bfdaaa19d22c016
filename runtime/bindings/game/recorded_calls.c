#include "bindings/game/recorded_calls.h"

#include "base/strings.h"
#include "bindings/core/game.h"
#include "os/os.h"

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
  bool is_count = lua_type(L, 1) == LUA_TSTRING && string_equals(lua_tostring(L, 1), "count");
  return is_count ? call_and_recall(L, RECORD_MEMORY) : call_wrapped(L);
}

static int l_random_seed(lua_State *L) {
  if (lua_isnone(L, 1)) {
    lua_pushinteger(L, (lua_Integer)random_seed());
    recall(L, RECORD_SEED);
  }
  return call_wrapped(L);
}

/* The process ends at once, so the run's files are finished first. */
static int l_exit(lua_State *L) {
  if (!lua_isboolean(L, 1)) luaL_optinteger(L, 1, 0); /* a wrong call must leave them open */
  Problem problem;
  if (!game_close_files(wrapping_game(L), true, &problem)) raise_error(L, "%s", problem.text);
  return call_wrapped(L);
}

void record_calls(lua_State *L, int game, int env) {
  wrap(L, env, "collectgarbage", game, l_collect_garbage);
  lua_getfield(L, env, "math");
  wrap(L, lua_gettop(L), "randomseed", game, l_random_seed);
  lua_getfield(L, env, "os");
  int os = lua_gettop(L);
  wrap(L, os, "time", game, l_time);
  wrap(L, os, "exit", game, l_exit);
  wrap(L, os, "date", game, l_date);
  wrap(L, os, "clock", game, l_clock);
  lua_pop(L, 2);
}
