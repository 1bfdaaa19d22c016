#include "bindings/core/arguments.h"

#include <stdint.h>
#include <string.h>

double check_finite(lua_State *L, int index, const char *name) {
  double value = check_number(L, index, name);
  if (!isfinite(value)) raise_type(L, index, name, "a finite number");
  return value;
}

int check_long(lua_State *L, int index, const char *name) {
  double value = trunc(check_finite(L, index, name));
  if (value < INT32_MIN || value > INT32_MAX)
    raise_type(L, index, name, "a number that fits in 32 bits");
  return (int)value;
}

static const char *push_name(lua_State *L, const char *names, int position) {
  for (; position > 0; position--) names += strcspn(names, " ") + 1;
  return lua_pushlstring(L, names, strcspn(names, " "));
}

bool diagnose_numbers(lua_State *L, int first, int count, const char *names) {
  if (lua_gettop(L) < first + count)
    lua_settop(L, first + count); /* what is pushed must not pass for an argument */
  for (int i = 0; i < count; i++)
    if (!lua_isnumber(L, first + i)) raise_type(L, first + i, push_name(L, names, i), "a number");
  for (int i = 0; i < count; i++) {
    if (isfinite(lua_tonumber(L, first + i))) continue;
    warn_once(L, "%s does nothing, because its %s is %s", called_name(L), push_name(L, names, i),
              push_description(L, first + i));
    lua_pop(L, 2);
    return false;
  }
  return true;
}

const char *check_bytes(lua_State *L, int index, const char *name, size_t *length) {
  if (lua_type(L, index) != LUA_TSTRING) raise_type(L, index, name, "a string");
  return lua_tolstring(L, index, length);
}

const char *check_string(lua_State *L, int index, const char *name) {
  size_t length = 0;
  const char *text = check_bytes(L, index, name, &length);
  if (strlen(text) != length)
    raise_argument(L, index, name, "TypeError", "must not hold a zero byte");
  return text;
}

void check_function(lua_State *L, int index, const char *name) {
  if (lua_type(L, index) == LUA_TFUNCTION) return;
  if (luaL_getmetafield(L, index, "__call") == LUA_TNIL) raise_type(L, index, name, "a function");
  lua_pop(L, 1);
}

int find_choice(lua_State *L, int index, const char *const *choices) {
  if (lua_type(L, index) != LUA_TSTRING) return -1;
  size_t length = 0;
  const char *text = lua_tolstring(L, index, &length);
  for (int i = 0; choices[i]; i++)
    if (text[0] == choices[i][0] && strcmp(text, choices[i]) == 0 && strlen(text) == length)
      return i;
  return -1;
}

int check_choice(lua_State *L, int index, const char *name, const char *const *choices) {
  int choice = find_choice(L, index, choices);
  if (choice >= 0) return choice;
  lua_settop(L, max_int(index, lua_gettop(L)));
  raise_type(L, index, name, push_choices(L, choices));
}

const char *push_choices(lua_State *L, const char *const *choices) {
  lua_pushfstring(L, "\"%s\"", choices[0]);
  for (int i = 1; choices[i]; i++) {
    lua_pushfstring(L, "%s\"%s\"", choices[i + 1] ? ", " : " or ", choices[i]);
    lua_concat(L, 2);
  }
  return lua_tostring(L, -1);
}

/* It shares its first two upvalues with the function that it guards, and calls that directly. */
static int l_refuse_surplus(lua_State *L) {
  const luaL_Reg *row = lua_touserdata(L, lua_upvalueindex(3));
  int most = (int)lua_tointeger(L, lua_upvalueindex(4));
  /* A call with a colon passes the function's own table, and gets a better message from it. */
  if (lua_gettop(L) > most && argument_count(L) > most &&
      !(lua_istable(L, 1) && lua_rawequal(L, 1, lua_upvalueindex(2))))
    raise_error(L, "TypeError: too many arguments for %s: the last is %s", row->name,
                push_description(L, argument_count(L)));
  return row->func(L);
}

void set_functions(lua_State *L, const luaL_Reg *functions, int upvalues, bool are_methods) {
  int table = lua_gettop(L) - upvalues;
  lua_settop(L, table + 2);
  for (const luaL_Reg *row = functions; row->name; row++) {
    const char *parameters = row->name + strcspn(row->name, "(");
    lua_pushlstring(L, row->name, parameters - row->name);
    for (int i = 1; i <= (*parameters ? 2 : upvalues); i++) lua_pushvalue(L, table + i);
    if (*parameters) {
      int most = are_methods + (parameters[1] != ')');
      for (; *parameters; parameters++) most += *parameters == ',';
      lua_pushlightuserdata(L, (void *)row);
      lua_pushinteger(L, most);
      lua_pushcclosure(L, l_refuse_surplus, 4);
    } else {
      lua_pushcclosure(L, row->func, upvalues);
    }
    lua_rawset(L, table);
  }
  lua_settop(L, table);
}

void check_options(lua_State *L, int index, const char *const *known) {
  if (lua_gettop(L) < index) lua_settop(L, index);
  if (lua_isnil(L, index)) return;
  if (!lua_istable(L, index)) raise_type(L, index, "options", "a table");
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    if (find_choice(L, -2, known) >= 0) continue;
    Suggestion suggestion = {.typed = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : ""};
    for (int i = 0; known[i]; i++) suggestion_consider(&suggestion, known[i]);
    const char *key = push_description(L, -2);
    raise_error(L, "TypeError: %s has no option %s%s", called_name(L), key,
                push_suggestion(L, &suggestion));
  }
}

void raise_option(lua_State *L, const char *key, const char *wanted) {
  raise_error(L, "TypeError: %s: the option %s must be %s, not %s", called_name(L), key, wanted,
              push_description(L, -1));
}

bool push_option(lua_State *L, int table, const char *key) {
  if (lua_isnoneornil(L, table)) return false;
  if (lua_getfield(L, table, key) != LUA_TNIL) return true;
  lua_pop(L, 1);
  return false;
}

/* raise_option for a value that is no longer on top. */
static _Noreturn void raise_option_at(lua_State *L, int value, const char *key,
                                      const char *wanted) {
  lua_pushvalue(L, value);
  raise_option(L, key, wanted);
}

double option_number(lua_State *L, int table, const char *key, double fallback, double least,
                     double most) {
  if (!push_option(L, table, key)) return fallback;
  int index = lua_gettop(L);
  double value = lua_tonumber(L, index);
  if (!lua_isnumber(L, index) || !isfinite(value)) raise_option(L, key, "a finite number");
  if (value < least || value > most) {
    push_number(L, value < least ? least : most);
    const char *limit = lua_tostring(L, -1);
    raise_option_at(L, index, key,
                    lua_pushfstring(L, "at %s %s", value < least ? "least" : "most", limit));
  }
  lua_pop(L, 1);
  return value;
}

bool option_boolean(lua_State *L, int table, const char *key, bool fallback) {
  if (!push_option(L, table, key)) return fallback;
  if (!lua_isboolean(L, -1)) raise_option(L, key, "true or false");
  bool value = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return value;
}

int option_choice(lua_State *L, int table, const char *key, int fallback,
                  const char *const *choices) {
  if (!push_option(L, table, key)) return fallback;
  int index = lua_gettop(L), choice = find_choice(L, index, choices);
  if (choice < 0) raise_option_at(L, index, key, push_choices(L, choices));
  lua_pop(L, 1);
  return choice;
}

const char *option_string(lua_State *L, int table, const char *key, const char *fallback) {
  if (!push_option(L, table, key)) return fallback;
  if (lua_type(L, -1) != LUA_TSTRING) raise_option(L, key, "a string");
  return lua_tostring(L, -1);
}

void set_number(lua_State *L, const char *key, double value) {
  push_number(L, value);
  lua_setfield(L, -2, key);
}

void set_boolean(lua_State *L, const char *key, bool value) {
  lua_pushboolean(L, value);
  lua_setfield(L, -2, key);
}

void set_string(lua_State *L, const char *key, const char *value) {
  lua_pushstring(L, value);
  lua_setfield(L, -2, key);
}
