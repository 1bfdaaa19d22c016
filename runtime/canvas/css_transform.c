#include "canvas/css_transform.h"

#include "base/array.h"
#include "canvas/css.h"

typedef enum { NUMBERS, LENGTHS, ANGLES } Kind;

/* `elements` names, for each argument, the one of a to f that it sets; r is a rotation. */
static const struct {
  const char *name;
  const char *elements;
  Kind kind;
  int least; /* arguments */
} functions[] = {
    {"matrix", "abcdef", NUMBERS, 6}, {"translate", "ef", LENGTHS, 1},
    {"translatex", "e", LENGTHS, 1},  {"translatey", "f", LENGTHS, 1},
    {"scale", "ad", NUMBERS, 1},      {"scalex", "a", NUMBERS, 1},
    {"scaley", "d", NUMBERS, 1},      {"rotate", "r", ANGLES, 1},
    {"skew", "cb", ANGLES, 1},        {"skewx", "c", ANGLES, 1},
    {"skewy", "b", ANGLES, 1},
};

static bool take_argument(Bytes *rest, Kind kind, double *value) {
  Quantity quantity;
  if (!css_quantity(rest, &quantity)) return false;
  *value = quantity.value;
  if (kind == NUMBERS) return quantity.unit.size == 0;
  /* With no font to measure by, a relative length comes out as NaN. */
  if (kind == LENGTHS) return css_to_pixels(quantity, NAN, value) && !isnan(*value);
  return css_to_degrees(quantity, value);
}

static bool take_function(Bytes *rest, Matrix *matrix) {
  Bytes name;
  if (!css_function(rest, &name)) return false;
  int row = 0, count = 0;
  while (!word_is(name, functions[row].name))
    if (++row == COUNT_OF(functions)) return false;

  double m[] = {1, 0, 0, 1, 0, 0}, value = 0;
  const char *elements = functions[row].elements;
  do {
    if (!elements[count] || !take_argument(rest, functions[row].kind, &value)) return false;
    if (elements[count] != 'r')
      m[elements[count] - 'a'] =
          functions[row].kind == ANGLES ? maths_tan(value * PI / 180) : value;
    count++;
  } while (css_take(rest, ','));
  if (elements[count] == 'd') m[3] = m[0]; /* one scale serves both axes */
  *matrix = elements[0] == 'r' ? matrix_rotation(value * PI / 180)
                               : (Matrix){m[0], m[1], m[2], m[3], m[4], m[5]};
  return count >= functions[row].least && css_close(rest);
}

bool css_transform_parse(const char *text, size_t length, Matrix *matrix) {
  Bytes rest = bytes_of(text, length);
  *matrix = MATRIX_IDENTITY;
  if (css_keyword(&rest, "none")) return css_at_end(&rest);
  for (Matrix next; !css_at_end(&rest); *matrix = matrix_multiply(matrix, &next))
    if (!take_function(&rest, &next)) return false;
  return true;
}
