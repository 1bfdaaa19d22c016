/* The context's transform. */
#include "bindings/canvas/context.h"
#include "bindings/canvas/matrix.h"
#include "bindings/core/openers.h"

static int l_translate(lua_State *L) {
  Canvas *canvas = context_canvas(L);
  double v[2];
  if (read_numbers(L, 2, 2, v, "x y")) canvas_transform(canvas, &(Matrix){1, 0, 0, 1, v[0], v[1]});
  return 0;
}

static int l_scale(lua_State *L) {
  Canvas *canvas = context_canvas(L);
  double v[2];
  if (read_numbers(L, 2, 2, v, "x y")) canvas_transform(canvas, &(Matrix){v[0], 0, 0, v[1], 0, 0});
  return 0;
}

static int l_rotate(lua_State *L) {
  Canvas *canvas = context_canvas(L);
  double angle = 0;
  if (!read_numbers(L, 2, 1, &angle, "angle")) return 0;
  Matrix rotation = matrix_rotation(angle);
  canvas_transform(canvas, &rotation);
  return 0;
}

static bool read_six(lua_State *L, Matrix *matrix) {
  double v[6];
  bool are_finite = read_numbers(L, 2, 6, v, "a b c d e f");
  *matrix = (Matrix){v[0], v[1], v[2], v[3], v[4], v[5]};
  return are_finite;
}

static int l_transform(lua_State *L) {
  Canvas *canvas = context_canvas(L);
  Matrix matrix;
  if (read_six(L, &matrix)) canvas_transform(canvas, &matrix);
  return 0;
}

static int l_set_transform(lua_State *L) {
  Canvas *canvas = context_canvas(L);
  Matrix matrix;
  if (argument_count(L) <= 2 ? read_matrix(L, 2, &matrix) : read_six(L, &matrix))
    canvas_set_transform(canvas, &matrix);
  return 0;
}

static int l_reset_transform(lua_State *L) {
  canvas_set_transform(context_canvas(L), &MATRIX_IDENTITY);
  return 0;
}

static int l_get_transform(lua_State *L) {
  return push_matrix(L, context_canvas(L)->state.transform);
}

static const luaL_Reg context_methods[] = {
    {"translate", l_translate},
    {"scale", l_scale},
    {"rotate", l_rotate},
    {"transform", l_transform},
    {"setTransform", l_set_transform},
    {"resetTransform", l_reset_transform},
    {"getTransform", l_get_transform},
    {0},
};

void open_context_transform(lua_State *L, int game) {
  class_add_members(L, &context_class, context_methods, NULL);
}
