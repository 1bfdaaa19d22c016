/* array:compute. */
#include "bindings/compiler/program.h"
#include "bindings/compiler/typed_array.h"
#include "bindings/core/openers.h"
#include "compiler/items.h"

enum { FUNCTION = 2, MOST_ARRAYS = 4 };

/* One for each of the function's results. All have the same length. */
typedef struct {
  TypedArray items[MOST_ARRAYS];
  int count;
} Arrays;

static Arrays check_arrays(lua_State *L) {
  Arrays arrays = {.count = 1};
  arrays.items[0] = typed_array_self(L);
  check_function(L, FUNCTION, "callback");
  for (int index = FUNCTION + 1, last = argument_count(L); index <= last; index++) {
    const TypedArray *other = test_typed_array(L, index);
    if (!other) raise_type(L, index, "array", "a typed array");
    if (other->length != arrays.items[0].length)
      raise_argument(L, index, "array", "RangeError", "must have %d items too, not %d",
                     arrays.items[0].length, other->length);
    for (int i = 0; i < arrays.count; i++)
      if (typed_arrays_overlap(arrays.items[i], *other))
        raise_argument(L, index, "array", "RangeError", "shares items with another that is set");
    arrays.items[arrays.count++] = *other;
  }
  return arrays;
}

/* Their classes, with spaces between. */
static const char *push_classes(lua_State *L, const Arrays *arrays) {
  for (int i = 0; i < arrays->count; i++)
    lua_pushfstring(L, i > 0 ? " %s" : "%s", typed_array_class(arrays->items[i].type));
  lua_concat(L, arrays->count);
  return lua_tostring(L, -1);
}

static void compute_in_lua(lua_State *L, const Compiled *compiled, const Arrays *outputs,
                           int first) {
  for (int i = first; i < min_int(first + STRIP_LANES, outputs->items[0].length); i++) {
    lua_pushinteger(L, i);
    call_uncompiled(L, compiled, FUNCTION, outputs->count);
    for (int k = outputs->count - 1; k >= 0; k--, lua_pop(L, 1)) {
      if (lua_type(L, -1) != LUA_TNUMBER)
        raise_error(L,
                    "TypeError: compute: the function must return a number%s, but gave %s for %d",
                    outputs->count > 1 ? " for each array" : "", push_description(L, -1), i);
      store_number(L, -1, outputs->items[k], i);
    }
  }
}

/* The lanes read the arguments. The watched arrays were read before the run, but a strip that needs
 * Lua reads them again. */
static bool reads_array(lua_State *L, const Compiled *compiled, TypedArray array) {
  bool reads = false;
  for (int i = 0; i < compiled->program.argument_count; i++)
    reads |= typed_arrays_overlap(compiled->program.arguments[i].array, array);
  lua_getfield(L, compiled->values, "watched");
  for (int i = (int)lua_rawlen(L, -1); i > 0; i--, lua_pop(L, 1)) {
    lua_rawgeti(L, -1, i);
    const TypedArray *watched = test_typed_array(L, -1);
    reads |= watched && typed_arrays_overlap(*watched, array);
  }
  lua_pop(L, 1);
  return reads;
}

static int l_compute(lua_State *L) {
  const Arrays arrays = check_arrays(L);
  Compiled compiled;
  push_compiled(L, FUNCTION, push_classes(L, &arrays), &compiled);

  /* The results go to a copy if the function reads the array, or if it has a loop: one that does
   * not end would leave the array with however many items the other threads had finished. */
  bool needs_copy[MOST_ARRAYS] = {0};
  size_t strips = (size_t)strip_count(arrays.items[0].length), size = strips * sizeof(StripResult);
  for (int i = 0; i < arrays.count; i++) {
    needs_copy[i] = reads_array(L, &compiled, arrays.items[i]) || compiled.program.most_turns > 0;
    size += needs_copy[i] ? CACHE_LINE + typed_array_size(arrays.items[i]) : 0;
  }
  StripResult *results = (StripResult *)push_scratch(L, size);
  int scratch_index = lua_gettop(L);
  Arrays outputs = arrays;
  uint8_t *spare = (uint8_t *)(results + strips);
  for (int i = 0; i < arrays.count; i++) {
    if (!needs_copy[i]) continue;
    outputs.items[i].items = spare = cache_aligned(spare);
    spare += typed_array_size(arrays.items[i]);
  }
  compiled_read_values(L, &compiled);

  Raster *raster = host_of(L, 0)->raster;
  items_compute(raster, &compiled.program, outputs.items, results);
  bool has_stopped = false; /* items_compute stops at the first loop that runs too long */
  for (size_t i = 0; i < strips; i++) {
    has_stopped = has_stopped || results[i] > STRIP_DONE;
    if (has_stopped || results[i] == STRIP_NEEDS_LUA)
      compute_in_lua(L, &compiled, &outputs, (int)i * STRIP_LANES);
  }
  for (int i = 0; i < arrays.count; i++)
    if (needs_copy[i]) items_copy(raster, arrays.items[i], outputs.items[i]);
  keep_scratch(L, scratch_index);
  return 0;
}

void open_compute(lua_State *L, int game) {
  static const luaL_Reg methods[] = {{"compute(callback, second, third, fourth)", l_compute}, {0}};
  typed_arrays_add_methods(L, methods);
}
