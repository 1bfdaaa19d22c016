/* Lua's `math`, with base/maths.h in place of the system's inexact functions. */
#include <lauxlib.h>
#include <lualib.h>

#include "base/maths.h"
#include "vm/repeatable.h"

static int push_float(lua_State *L, double value) {
  lua_pushnumber(L, value);
  return 1;
}

#define UNARY(name) \
  static int l_##name(lua_State *L) { return push_float(L, maths_##name(luaL_checknumber(L, 1))); }
UNARY(sin)
UNARY(cos)
UNARY(tan)
UNARY(asin)
UNARY(acos)
UNARY(exp)
UNARY(log10)
UNARY(sinh)
UNARY(cosh)
UNARY(tanh)

static int l_atan(lua_State *L) {
  double y = luaL_checknumber(L, 1);
  return push_float(L, maths_atan2(y, luaL_optnumber(L, 2, 1)));
}

static int l_pow(lua_State *L) {
  double x = luaL_checknumber(L, 1);
  return push_float(L, maths_pow(x, luaL_checknumber(L, 2)));
}

static int l_log(lua_State *L) {
  double x = luaL_checknumber(L, 1);
  if (lua_isnoneornil(L, 2)) return push_float(L, maths_log(x));
  double base = luaL_checknumber(L, 2);
  return push_float(L, base == 2    ? maths_log2(x)
                       : base == 10 ? maths_log10(x)
                                    : maths_log_base(x, base));
}

int open_math(lua_State *L) {
  /* The last six are Lua 5.2's, which most builds of 5.4 keep. */
  static const luaL_Reg functions[] = {
      {"sin", l_sin},   {"cos", l_cos},   {"tan", l_tan},     {"asin", l_asin},  {"acos", l_acos},
      {"atan", l_atan}, {"exp", l_exp},   {"log", l_log},     {"atan2", l_atan}, {"pow", l_pow},
      {"sinh", l_sinh}, {"cosh", l_cosh}, {"log10", l_log10}, {"tanh", l_tanh},  {0}};
  luaopen_math(L);
  luaL_setfuncs(L, functions, 0);
  return 1;
}
