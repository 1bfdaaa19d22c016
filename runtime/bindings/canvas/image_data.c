#include "bindings/canvas/image_data.h"

#include <string.h>

#include "bindings/core/game.h"
#include "bindings/core/openers.h"

typedef struct {
  Object object;
  size_t length;
  uint8_t bytes[];
} ByteArray;

/* Its user value is the ByteArray. */
typedef struct {
  Object object;
  RgbaImage image;
} ImageData;

static const Class array_class, image_data_class;

/* ---- The array, indexed from 0 ---- */

/* Clamps, and rounds half to even. */
static uint8_t to_byte(double value) { return (uint8_t)lrint(clamp(value, 0, 255)); }

static ByteArray *push_array(lua_State *L, size_t length) {
  ByteArray *array = object_new(L, &array_class, sizeof *array + length, 0);
  array->length = length;
  return array;
}

static int l_array_length(lua_State *L) {
  const ByteArray *array = lua_touserdata(L, 1);
  lua_pushinteger(L, (lua_Integer)array->length);
  return 1;
}

static int l_array_index(lua_State *L) {
  static const char *const names[] = {"length", NULL};
  const ByteArray *array = lua_touserdata(L, 1);
  int is_whole = 0;
  lua_Unsigned index = (lua_Unsigned)lua_tointegerx(L, 2, &is_whole);
  if (!is_whole || index >= array->length)
    return find_choice(L, 2, names) == 0 ? l_array_length(L) : 0;
  lua_pushinteger(L, array->bytes[index]);
  return 1;
}

static int l_array_newindex(lua_State *L) {
  ByteArray *array = lua_touserdata(L, 1);
  int is_whole = 0, is_number = 0;
  lua_Unsigned index = (lua_Unsigned)lua_tointegerx(L, 2, &is_whole);
  double value = lua_tonumberx(L, 3, &is_number);
  if (!is_whole || index >= array->length) {
    warn_once(L, "ImageData ignores a write at %s: its bytes go from 0 to %I",
              push_description(L, 2), (lua_Integer)array->length - 1);
    return 0;
  }
  array->bytes[index] = to_byte(value);
  if (!is_number) warn_once(L, "ImageData stores 0 for %s", push_description(L, 3));
  return 0;
}

static const luaL_Reg array_metamethods[] = {
    {"__index", l_array_index}, {"__newindex", l_array_newindex}, {"__len", l_array_length}, {0}};

static const Class array_class = {"Uint8ClampedArray", "data", .metamethods = array_metamethods};

/* ---- ImageData ---- */

/* Replaces the array on top with an ImageData that shows it. */
static RgbaImage wrap_array(lua_State *L, int width, int height) {
  ByteArray *array = lua_touserdata(L, -1);
  ImageData *self = object_new(L, &image_data_class, sizeof *self, 1);
  self->image = (RgbaImage){array->bytes, width, height};
  lua_insert(L, -2);
  lua_setiuservalue(L, -2, 1);
  return self->image;
}

RgbaImage push_image_data(lua_State *L, double width, double height) {
  if (width * height > IMAGE_MAX_AREA)
    raise_error(L, "RangeError: ImageData of %I x %I is too large (at most %d pixels)",
                (lua_Integer)width, (lua_Integer)height, IMAGE_MAX_AREA);
  push_array(L, (size_t)(width * height) * 4);
  return wrap_array(L, (int)width, (int)height);
}

bool test_image_data(lua_State *L, int index, RgbaImage *image) {
  const ImageData *self = object_test(L, index, &image_data_class);
  if (self) *image = self->image;
  return self != NULL;
}

static int check_side(lua_State *L, int index, const char *name) {
  double side = trunc(check_number(L, index, name));
  if (!(side >= 1 && side <= IMAGE_MAX_AREA))
    raise_argument(L, index, name, "IndexSizeError", "must be from 1 to %d, not %s", IMAGE_MAX_AREA,
                   push_description(L, index));
  return (int)side;
}

/* Shares the array of another ImageData, and copies a string or a list. */
static size_t push_array_from(lua_State *L, int index) {
  const ByteArray *shared = object_test(L, index, &array_class);
  if (shared) {
    lua_pushvalue(L, index);
    return shared->length;
  }
  bool is_list = lua_istable(L, index);
  if (!is_list && lua_type(L, index) != LUA_TSTRING)
    raise_type(L, index, "data", "a width, or bytes");
  if (lua_rawlen(L, index) / 4 > IMAGE_MAX_AREA)
    raise_argument(L, index, "data", "RangeError", "is too long");
  ByteArray *array = push_array(L, lua_rawlen(L, index));
  if (!is_list) memcpy(array->bytes, lua_tostring(L, index), array->length);
  for (size_t i = 0; is_list && i < array->length; i++, lua_pop(L, 1)) {
    lua_rawgeti(L, index, (lua_Integer)i + 1);
    array->bytes[i] = to_byte(lua_tonumber(L, -1));
  }
  return array->length;
}

static int l_new_image_data(lua_State *L) {
  this_game(L);
  lua_settop(L, 3);
  if (lua_type(L, 1) == LUA_TNUMBER) {
    check_number(L, 2, "height");
    double width = check_side(L, 1, "width"), height = check_side(L, 2, "height");
    if (width * height > IMAGE_MAX_AREA)
      raise_argument(L, 2, "height", "IndexSizeError", "makes more than %d pixels", IMAGE_MAX_AREA);
    push_image_data(L, width, height);
    return 1;
  }
  size_t length = push_array_from(L, 1);
  if (length == 0 || length % 4 != 0)
    raise_argument(L, 1, "data", "InvalidStateError", "must hold 4 bytes for each pixel");
  int width = check_side(L, 2, "width"), pixels = (int)(length / 4);
  if (pixels % width != 0)
    raise_argument(L, 2, "width", "IndexSizeError", "does not divide the %d pixels of the data",
                   pixels);
  if (!lua_isnil(L, 3) && check_side(L, 3, "height") != pixels / width)
    raise_argument(L, 3, "height", "IndexSizeError", "must be %d, to fit the data", pixels / width);
  wrap_array(L, width, pixels / width);
  return 1;
}

static RgbaImage this_image(lua_State *L) {
  return ((ImageData *)object_self(L, &image_data_class))->image;
}

/* NULL outside the image. */
static uint8_t *pixel_in_arguments(lua_State *L) {
  RgbaImage image = this_image(L);
  double x = check_number(L, 2, "x"), y = check_number(L, 3, "y");
  if (!(x >= 0 && y >= 0 && x < image.width && y < image.height)) return NULL;
  return image_pixel(image, (size_t)x, (size_t)y);
}

static int l_get_pixel(lua_State *L) {
  const uint8_t *pixel = pixel_in_arguments(L);
  for (int i = 0; i < 4; i++) lua_pushinteger(L, pixel ? pixel[i] : 0);
  return 4;
}

static int l_set_pixel(lua_State *L) {
  uint8_t *pixel = pixel_in_arguments(L);
  double red = check_number(L, 4, "red"), green = check_number(L, 5, "green"),
         blue = check_number(L, 6, "blue");
  uint8_t bytes[] = {to_byte(red), to_byte(green), to_byte(blue),
                     to_byte(optional_number(L, 7, "alpha", 255))};
  if (pixel) memcpy(pixel, bytes, sizeof bytes);
  return 0;
}

static int l_get_bytes(lua_State *L) {
  RgbaImage image = this_image(L);
  lua_pushlstring(L, (const char *)image.rgba, image_size(image));
  return 1;
}

static int l_set_bytes(lua_State *L) {
  RgbaImage image = this_image(L);
  size_t length = 0;
  const char *bytes = check_bytes(L, 2, "bytes", &length);
  if (length != image_size(image))
    raise_argument(L, 2, "bytes", "IndexSizeError", "must have %I bytes, not %I",
                   (lua_Integer)image_size(image), (lua_Integer)length);
  memcpy(image.rgba, bytes, length);
  return 0;
}

static int get_width(lua_State *L, void *self, const Property *property) {
  return push_number(L, ((ImageData *)self)->image.width);
}
static int get_height(lua_State *L, void *self, const Property *property) {
  return push_number(L, ((ImageData *)self)->image.height);
}
static int get_color_space(lua_State *L, void *self, const Property *property) {
  return push_string(L, "srgb");
}

static const luaL_Reg methods[] = {{"getPixel(x, y)", l_get_pixel},
                                   {"setPixel(x, y, red, green, blue, alpha)", l_set_pixel},
                                   {"getBytes()", l_get_bytes},
                                   {"setBytes(bytes)", l_set_bytes},
                                   {0}};

static const Property properties[] = {{"width", get_width},
                                      {"height", get_height},
                                      {"data", get_user_value},
                                      {"colorSpace", get_color_space},
                                      {0}};

static const Class image_data_class = {"ImageData", "imageData", methods, properties};

void open_image_data(lua_State *L, int game) {
  static const luaL_Reg functions[] = {{"ImageData", l_new_image_data}, {0}};
  game_add_functions(L, game, functions);
}
