#include "bindings/canvas/matrix.h"

#include "bindings/core/game.h"
#include "bindings/core/openers.h"
#include "canvas/css_transform.h"

typedef struct {
  Object object;
  Matrix matrix;
} MatrixObject;

static const Class matrix_class;

static double *element(Matrix *matrix, size_t offset) {
  return (double *)((char *)matrix + offset);
}

static int get_element(lua_State *L, void *self, const Property *property) {
  return push_number(L, *element(&((MatrixObject *)self)->matrix, property->detail));
}

static void set_element(lua_State *L, void *self, const Property *property) {
  if (!lua_isnumber(L, NEW_VALUE)) raise_property(L, property, "TypeError", "a number");
  *element(&((MatrixObject *)self)->matrix, property->detail) = lua_tonumber(L, NEW_VALUE);
}

/* The elements that a 2D matrix cannot change. */
static int get_constant(lua_State *L, void *self, const Property *property) {
  return push_number(L, (double)property->detail);
}

static int get_is_2d(lua_State *L, void *self, const Property *property) {
  return push_boolean(L, true);
}

static int get_is_identity(lua_State *L, void *self, const Property *property) {
  Matrix m = ((MatrixObject *)self)->matrix;
  return push_boolean(L, m.a == 1 && m.b == 0 && m.c == 0 && m.d == 1 && m.e == 0 && m.f == 0);
}

/* The first six rows are a to f, and the next six are their other names. */
static const Property properties[] = {
    {"a", get_element, set_element, offsetof(Matrix, a)},
    {"b", get_element, set_element, offsetof(Matrix, b)},
    {"c", get_element, set_element, offsetof(Matrix, c)},
    {"d", get_element, set_element, offsetof(Matrix, d)},
    {"e", get_element, set_element, offsetof(Matrix, e)},
    {"f", get_element, set_element, offsetof(Matrix, f)},
    {"m11", get_element, set_element, offsetof(Matrix, a)},
    {"m12", get_element, set_element, offsetof(Matrix, b)},
    {"m21", get_element, set_element, offsetof(Matrix, c)},
    {"m22", get_element, set_element, offsetof(Matrix, d)},
    {"m41", get_element, set_element, offsetof(Matrix, e)},
    {"m42", get_element, set_element, offsetof(Matrix, f)},
    {"m13", get_constant},
    {"m14", get_constant},
    {"m23", get_constant},
    {"m24", get_constant},
    {"m31", get_constant},
    {"m32", get_constant},
    {"m33", get_constant, .detail = 1},
    {"m34", get_constant},
    {"m43", get_constant},
    {"m44", get_constant, .detail = 1},
    {"is2D", get_is_2d},
    {"isIdentity", get_is_identity},
    {0},
};

int push_matrix(lua_State *L, Matrix matrix) {
  ((MatrixObject *)object_new(L, &matrix_class, sizeof(MatrixObject), 0))->matrix = matrix;
  return 1;
}

/* Leaves `*value` alone if the field is missing. */
static bool read_field(lua_State *L, int table, const char *key, double *value) {
  if (!push_option(L, table, key)) return false;
  if (!lua_isnumber(L, -1))
    raise_error(L, "TypeError: %s: the field %s must be a number, not %s", called_name(L), key,
                push_description(L, -1));
  *value = lua_tonumber(L, -1);
  lua_pop(L, 1);
  return true;
}

Point to_point(lua_State *L, int table) {
  Point point = {0, 0};
  read_field(L, table, "x", &point.x);
  read_field(L, table, "y", &point.y);
  return point;
}

static Matrix check_matrix(lua_State *L, int index) {
  const MatrixObject *object = object_test(L, index, &matrix_class);
  if (object) return object->matrix;
  if (!lua_isnoneornil(L, index) && !lua_istable(L, index))
    raise_type(L, index, "transform", "a DOMMatrix or a table with a to f");
  Matrix matrix = MATRIX_IDENTITY;
  for (const Property *row = properties; row < properties + 6; row++) {
    double *value = element(&matrix, row->detail), alias = 0;
    bool has_letter = read_field(L, index, row->name, value);
    if (!read_field(L, index, row[6].name, &alias)) continue;
    if (has_letter && alias != *value && !(isnan(alias) && isnan(*value)))
      raise_argument(L, index, "transform", "TypeError", "has different values for %s and %s",
                     row->name, row[6].name);
    *value = alias;
  }
  return matrix;
}

bool read_matrix(lua_State *L, int index, Matrix *matrix) {
  *matrix = check_matrix(L, index);
  if (matrix_is_finite(matrix)) return true;
  warn_once(L, "%s does nothing, because its matrix is not finite", called_name(L));
  return false;
}

static void require_2d(lua_State *L, bool is_2d) {
  if (!is_2d)
    raise_error(L, "NotSupportedError: %s: the result is 3D, and tela's DOMMatrix is 2D",
                called_name(L));
}

static Matrix matrix_from_list(lua_State *L) {
  size_t count = lua_rawlen(L, 1);
  if (count != 6 && count != 16)
    raise_argument(L, 1, "init", "TypeError", "must have 6 or 16 numbers");
  double v[16];
  for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
    lua_rawgeti(L, 1, (lua_Integer)i + 1);
    if (!lua_isnumber(L, -1))
      raise_argument(L, 1, "init", "TypeError", "must hold numbers, not %s",
                     push_description(L, -1));
    v[i] = lua_tonumber(L, -1);
  }
  if (count == 6) return (Matrix){v[0], v[1], v[2], v[3], v[4], v[5]};
  require_2d(L, v[2] == 0 && v[3] == 0 && v[6] == 0 && v[7] == 0 && v[8] == 0 && v[9] == 0 &&
                    v[10] == 1 && v[11] == 0 && v[14] == 0 && v[15] == 1);
  return (Matrix){v[0], v[1], v[4], v[5], v[12], v[13]};
}

static Matrix matrix_from_css(lua_State *L, int index) {
  size_t length = 0;
  const char *text = check_bytes(L, index, "transformList", &length);
  if (length > TRANSFORM_MAX_TEXT)
    raise_argument(L, index, "transformList", "RangeError", "is too long (at most %d bytes)",
                   TRANSFORM_MAX_TEXT);
  Matrix matrix;
  if (!css_transform_parse(text, length, &matrix))
    raise_argument(L, index, "transformList", "SyntaxError", "must be a 2D CSS transform, not %s",
                   push_description(L, index));
  return matrix;
}

static int l_new_matrix(lua_State *L) {
  this_game(L);
  if (lua_type(L, 1) == LUA_TSTRING) return push_matrix(L, matrix_from_css(L, 1));
  return push_matrix(L, lua_istable(L, 1) && lua_rawlen(L, 1) > 0 ? matrix_from_list(L)
                                                                  : check_matrix(L, 1));
}

static Matrix *this_matrix(lua_State *L) {
  return &((MatrixObject *)object_self(L, &matrix_class))->matrix;
}

static Matrix followed_by(lua_State *L, Matrix inner) {
  return matrix_multiply(this_matrix(L), &inner);
}

static double optional_angle(lua_State *L, int index) {
  return optional_number(L, index, "angle", 0) * PI / 180;
}

/* Each of these gives the result of an operation on the matrix at index 1. */
static Matrix multiplied(lua_State *L) { return followed_by(L, check_matrix(L, 2)); }
static Matrix skewed_x(lua_State *L) {
  return followed_by(L, (Matrix){1, 0, maths_tan(optional_angle(L, 2)), 1, 0, 0});
}
static Matrix skewed_y(lua_State *L) {
  return followed_by(L, (Matrix){1, maths_tan(optional_angle(L, 2)), 0, 1, 0, 0});
}

static Matrix translated(lua_State *L) {
  require_2d(L, optional_number(L, 4, "z", 0) == 0);
  return followed_by(
      L, matrix_translation(optional_number(L, 2, "x", 0), optional_number(L, 3, "y", 0)));
}

static Matrix scaled(lua_State *L) {
  require_2d(L, optional_number(L, 4, "scaleZ", 1) == 1);
  double x = optional_number(L, 2, "scaleX", 1), y = optional_number(L, 3, "scaleY", x);
  Point origin = {optional_number(L, 5, "originX", 0), optional_number(L, 6, "originY", 0)};
  return followed_by(L, (Matrix){x, 0, 0, y, origin.x * (1 - x), origin.y * (1 - y)});
}

/* One angle is about z; of three, the last is. */
static Matrix rotated(lua_State *L) {
  bool has_axes = argument_count(L) > 2;
  require_2d(L, !has_axes || (optional_angle(L, 2) == 0 && optional_angle(L, 3) == 0));
  return followed_by(L, matrix_rotation(optional_angle(L, has_axes ? 4 : 2)));
}

static Matrix rotated_from_vector(lua_State *L) {
  double x = optional_number(L, 2, "x", 0), y = optional_number(L, 3, "y", 0);
  return followed_by(L, matrix_rotation(x == 0 && y == 0 ? 0 : maths_atan2(y, x)));
}

static Matrix inverted(lua_State *L) {
  Matrix inverse;
  return matrix_invert(this_matrix(L), &inverse) ? inverse : (Matrix){NAN, NAN, NAN, NAN, NAN, NAN};
}

static int become(lua_State *L, Matrix result) {
  *this_matrix(L) = result;
  lua_settop(L, 1);
  return 1;
}

/* An operation gives two methods: one returns a new matrix, and the other changes this one. */
#define METHODS_FOR(operation) \
  static int l_##operation(lua_State *L) { return this_matrix(L), push_matrix(L, operation(L)); } \
  static int l_##operation##_self(lua_State *L) { return this_matrix(L), become(L, operation(L)); }

METHODS_FOR(multiplied)
METHODS_FOR(translated)
METHODS_FOR(scaled)
METHODS_FOR(rotated)
METHODS_FOR(rotated_from_vector)
METHODS_FOR(skewed_x)
METHODS_FOR(skewed_y)
METHODS_FOR(inverted)

static int l_flip_x(lua_State *L) { return push_matrix(L, followed_by(L, matrix_scaling(-1, 1))); }
static int l_flip_y(lua_State *L) { return push_matrix(L, followed_by(L, matrix_scaling(1, -1))); }
static int l_set_matrix_value(lua_State *L) {
  return this_matrix(L), become(L, matrix_from_css(L, 2));
}

static int l_pre_multiply_self(lua_State *L) {
  const Matrix *self = this_matrix(L);
  Matrix outer = check_matrix(L, 2);
  return become(L, matrix_multiply(&outer, self));
}

static int l_transform_point(lua_State *L) {
  const Matrix *self = this_matrix(L);
  if (!lua_isnoneornil(L, 2) && !lua_istable(L, 2))
    raise_type(L, 2, "point", "a table with x and y");
  double z = 0, w = 1;
  read_field(L, 2, "z", &z);
  read_field(L, 2, "w", &w);
  Point point =
      point_along(matrix_apply_to_vector(self, to_point(L, 2)), (Point){self->e, self->f}, w);
  lua_createtable(L, 0, 4);
  set_number(L, "x", point.x);
  set_number(L, "y", point.y);
  set_number(L, "z", z);
  set_number(L, "w", w);
  return 1;
}

static int l_to_string(lua_State *L) {
  Matrix *self = this_matrix(L);
  lua_settop(L, 1);
  for (int i = 0; i < 6; i++) {
    lua_pushstring(L, i == 0 ? "matrix(" : ", ");
    push_number(L, *element(self, properties[i].detail));
  }
  lua_pushliteral(L, ")");
  lua_concat(L, lua_gettop(L) - 1);
  return 1;
}

static const luaL_Reg methods[] = {
    {"multiply", l_multiplied},
    {"multiplySelf", l_multiplied_self},
    {"preMultiplySelf", l_pre_multiply_self},
    {"translate", l_translated},
    {"translateSelf", l_translated_self},
    {"scale", l_scaled},
    {"scaleSelf", l_scaled_self},
    {"rotate", l_rotated},
    {"rotateSelf", l_rotated_self},
    {"rotateFromVector", l_rotated_from_vector},
    {"rotateFromVectorSelf", l_rotated_from_vector_self},
    {"skewX", l_skewed_x},
    {"skewXSelf", l_skewed_x_self},
    {"skewY", l_skewed_y},
    {"skewYSelf", l_skewed_y_self},
    {"inverse", l_inverted},
    {"invertSelf", l_inverted_self},
    {"flipX", l_flip_x},
    {"flipY", l_flip_y},
    {"setMatrixValue", l_set_matrix_value},
    {"transformPoint", l_transform_point},
    {"toString", l_to_string},
    {0},
};

static const luaL_Reg metamethods[] = {{"__tostring", l_to_string}, {0}};

static const Class matrix_class = {"DOMMatrix", "matrix", methods, properties,
                                   .metamethods = metamethods};

void open_matrix(lua_State *L, int game) {
  static const luaL_Reg functions[] = {{"DOMMatrix", l_new_matrix}, {0}};
  game_add_functions(L, game, functions);
}
