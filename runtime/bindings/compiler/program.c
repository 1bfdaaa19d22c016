#include "bindings/compiler/program.h"

#include "bindings/canvas/canvas.h"
#include "bindings/compiler/typed_array.h"
#include "bindings/core/embedded.h"
#include "bindings/core/openers.h"

#define COMPILER "tela.compiler" /* in the registry */
#define SCRATCH "tela.scratch"

enum { LARGEST_KEPT_SCRATCH = 32 << 20, MOST_LUA_INSTRUCTIONS = 100000000 };

/* What lua/compiler/captured.lua calls kinds. */
enum {
  KIND_NIL = 1,
  KIND_FALSE = 2,
  KIND_TRUE = 4,
  KIND_TABLE = 8,  /* or an object, such as an entity */
  KIND_OTHER = 16, /* a string, a function or a picture */
  KIND_FLOAT = 32,
  KIND_SMALL = 64, /* the three sizes of integers */
  KIND_MEDIUM = 128,
  KIND_LARGE = 256,
};

static bool is_picture(lua_State *L, int index) {
  return object_test(L, index, &image_class) || object_test(L, index, &canvas_class);
}

static int kind_of(lua_State *L, int index) {
  switch (lua_type(L, index)) {
  case LUA_TNIL: return KIND_NIL;
  case LUA_TBOOLEAN: return lua_toboolean(L, index) ? KIND_TRUE : KIND_FALSE;
  case LUA_TTABLE: return KIND_TABLE;
  case LUA_TUSERDATA: return is_picture(L, index) ? KIND_OTHER : KIND_TABLE;
  case LUA_TNUMBER: break;
  default: return KIND_OTHER;
  }
  if (!lua_isinteger(L, index)) return KIND_FLOAT;
  double size = fabs(lua_tonumber(L, index));
  return size <= 1 << 12 ? KIND_SMALL : size <= 1 << 24 ? KIND_MEDIUM : KIND_LARGE;
}

static int l_kind_of(lua_State *L) { return push_number(L, kind_of(L, 1)); }

/* Addresses are only ever tested for equality, so no result depends on them. */
static int l_address_of(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)(uintptr_t)lua_topointer(L, 1));
  return 1;
}

/* classOf(value) gives "picture", a typed array's class, or else Lua's type. */
static int l_class_of(lua_State *L) {
  if (is_picture(L, 1)) return push_string(L, "picture");
  const TypedArray *array = test_typed_array(L, 1);
  return push_string(L, array ? typed_array_class(array->type) : luaL_typename(L, 1));
}

/* columns(list, count) gives the kinds among its values, and then three typed arrays: of each value
 * as a double, as an integer (a table gives its address), and of its kind. */
static int l_columns(lua_State *L) {
  int count = (int)lua_tointeger(L, 2), all = 0;
  double *reals = push_typed_array(L, ITEM_FLOAT64, count).items;
  int64_t *integers = push_typed_array(L, ITEM_INT64, count).items;
  int32_t *kinds = push_typed_array(L, ITEM_INT32, count).items;
  for (int i = 0; i < count; i++, lua_pop(L, 1)) {
    lua_rawgeti(L, 1, i + 1);
    all |= kinds[i] = kind_of(L, -1);
    if (kinds[i] >= KIND_FLOAT) reals[i] = lua_tonumber(L, -1);
    if (kinds[i] > KIND_FLOAT) integers[i] = lua_tointeger(L, -1);
    if (kinds[i] == KIND_TABLE) integers[i] = (int64_t)(uintptr_t)lua_topointer(L, -1);
  }
  lua_pushinteger(L, all);
  lua_insert(L, -4);
  return 4;
}

static void push_compiler(lua_State *L, const Executor *executor) {
  static const luaL_Reg functions[] = {{"kindOf", l_kind_of},
                                       {"classOf", l_class_of},
                                       {"columns", l_columns},
                                       {"addressOf", l_address_of},
                                       {0}};
  if (lua_getfield(L, LUA_REGISTRYINDEX, COMPILER) == LUA_TFUNCTION) return;
  lua_pop(L, 1);
  push_embedded(L, "compiler/compiler");
  push_support(L);
  luaL_setfuncs(L, functions, 0);
  set_string(L, "operations", executor->names);
  set_number(L, "mostRegisterBytes", MOST_REGISTER_BYTES);
  lua_call(L, 1, 1);
  lua_pushvalue(L, -1);
  lua_setfield(L, LUA_REGISTRYINDEX, COMPILER);
}

static Argument to_argument(lua_State *L, int index, int type) {
  if (type == LUA_TBOOLEAN) return (Argument){.integer = lua_toboolean(L, index)};
  if (type == LUA_TNUMBER) return (Argument){lua_tonumber(L, index), lua_tointeger(L, index)};
  const TypedArray *array = test_typed_array(L, index);
  if (array) return (Argument){.array = *array};
  const Surface *picture = test_image_source(L, index);
  if (!picture || picture->width == 0 || picture->height == 0)
    raise_error(L, "InvalidStateError: the function reads a canvas that has no pixels");
  CanvasObject *owner = object_test(L, index, &canvas_class);
  return (Argument){
      .picture = picture, .picture_scale = 1, .canvas = owner ? &owner->canvas : NULL};
}

void compiled_read_values(lua_State *L, Compiled *compiled) {
  for (int i = 0, top = lua_gettop(L); i < compiled->program.argument_count; i++, lua_pop(L, 1))
    compiled->program.arguments[i] =
        to_argument(L, top + 1, lua_rawgeti(L, compiled->values, i + 1));
}

void push_compiled(lua_State *L, int index, const char *kind, Compiled *compiled) {
  enum { VALUES = 1, SETUP, BODY, REGISTER_BYTES, MOST_TURNS };
  Program program = {executor_for(host_of(L, 0)->raster->kernels)};
  int top = lua_gettop(L);
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  push_compiler(L, program.executor);
  lua_pushvalue(L, index);
  lua_pushstring(L, kind);
  lua_call(L, 2, MOST_TURNS);
  program.setup = (const Instruction *)lua_tostring(L, top + SETUP);
  program.body = (const Instruction *)lua_tostring(L, top + BODY);
  program.register_bytes = (int)lua_tointeger(L, top + REGISTER_BYTES);
  program.most_turns = (int)lua_tointeger(L, top + MOST_TURNS);
  lua_settop(L, top + BODY);
  program.argument_count = (int)lua_rawlen(L, top + VALUES);
  program.arguments = lua_newuserdatauv(L, program.argument_count * sizeof(Argument), 0);
  *compiled = (Compiled){program, top + VALUES};
  compiled_read_values(L, compiled);
}

static void stop_loop(lua_State *L, lua_Debug *event) {
  raise_error(L, "RangeError: the loop has not ended after %d instructions", MOST_LUA_INSTRUCTIONS);
}

void call_uncompiled(lua_State *L, const Compiled *compiled, int function, int results) {
  lua_Hook hook = lua_gethook(L);
  int mask = lua_gethookmask(L), count = lua_gethookcount(L);
  lua_pushvalue(L, function);
  lua_insert(L, -2);
  if (compiled->program.most_turns == 0) {
    lua_call(L, 1, results);
    return;
  }
  lua_sethook(L, stop_loop, LUA_MASKCOUNT, MOST_LUA_INSTRUCTIONS);
  int status = lua_pcall(L, 1, results, 0);
  lua_sethook(L, hook, mask, count);
  if (status != LUA_OK) lua_error(L);
}

/* The registry lets go of it meanwhile, so a call from a finaliser gets memory of its own. */
uint8_t *push_scratch(lua_State *L, size_t size) {
  lua_getfield(L, LUA_REGISTRYINDEX, SCRATCH);
  if (lua_rawlen(L, -1) < size + CACHE_LINE) {
    lua_pop(L, 1);
    lua_newuserdatauv(L, size + CACHE_LINE, 0);
  }
  lua_pushboolean(L, false);
  lua_setfield(L, LUA_REGISTRYINDEX, SCRATCH);
  return cache_aligned(lua_touserdata(L, -1));
}

void keep_scratch(lua_State *L, int index) {
  if (lua_rawlen(L, index) > LARGEST_KEPT_SCRATCH) return;
  lua_pushvalue(L, index);
  lua_setfield(L, LUA_REGISTRYINDEX, SCRATCH);
}

/* What the compiler has learnt of one game's values must not shape another's programs. */
void open_compiler(lua_State *L, int game) {
  lua_pushnil(L);
  lua_setfield(L, LUA_REGISTRYINDEX, COMPILER);
}
