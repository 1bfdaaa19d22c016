#include "canvas/css.h"

#include <string.h>

#include "base/array.h"
#include "base/decimal.h"
#include "base/maths.h"
#include "base/strings.h"

static bool starts_name(int c) { return ascii_is_letter(c) || c == '_' || c >= 0x80; }

bool css_continues_name(int byte) {
  return starts_name(byte) || ascii_is_digit(byte) || byte == '-';
}

static void skip_space(Bytes *rest) {
  for (;;) {
    bytes_skip_spaces(rest);
    if (bytes_at(*rest, 0) != '/' || bytes_at(*rest, 1) != '*') return;
    bytes_skip(rest, 2);
    while (rest->size > 0 && (bytes_at(*rest, 0) != '*' || bytes_at(*rest, 1) != '/'))
      bytes_skip(rest, 1);
    if (rest->size > 0) bytes_skip(rest, 2);
  }
}

bool css_at_end(Bytes *rest) {
  skip_space(rest);
  return rest->size == 0;
}

bool css_take(Bytes *rest, char wanted) {
  if (css_at_end(rest) || *rest->text != wanted) return false;
  bytes_skip(rest, 1);
  return true;
}

static Bytes take_name(Bytes *rest) {
  const char *start = rest->text;
  int first = bytes_at(*rest, 0), second = bytes_at(*rest, 1);
  if (starts_name(first) || (first == '-' && (starts_name(second) || second == '-'))) {
    while (css_continues_name(bytes_at(*rest, 0))) bytes_skip(rest, 1);
  }
  return bytes_of(start, (size_t)(rest->text - start));
}

bool css_identifier(Bytes *rest, Bytes *word) {
  skip_space(rest);
  *word = take_name(rest);
  return word->size > 0;
}

bool css_keyword(Bytes *rest, const char *lower_case) {
  Bytes after = *rest;
  Bytes word;
  if (!css_identifier(&after, &word) || !word_is(word, lower_case)) return false;
  *rest = after;
  return true;
}

bool css_function(Bytes *rest, Bytes *name) {
  Bytes after = *rest;
  if (!css_identifier(&after, name) || bytes_at(after, 0) != '(') return false;
  bytes_skip(&after, 1);
  *rest = after;
  return true;
}

bool css_close(Bytes *rest) { return css_take(rest, ')') || css_at_end(rest); }

bool css_quantity(Bytes *rest, Quantity *quantity) {
  skip_space(rest);
  if (!decimal_take(rest, &quantity->value)) return false;
  if (bytes_at(*rest, 0) != '%') {
    quantity->unit = take_name(rest);
  } else {
    quantity->unit = bytes_of("%", 1);
    bytes_skip(rest, 1);
  }
  return true;
}

int word_compare(Bytes word, const char *lower_case) {
  for (size_t i = 0;; i++) {
    int order = ascii_lower(bytes_at(word, i)) - (uint8_t)lower_case[i];
    if (order != 0 || !lower_case[i]) return order;
  }
}

bool word_is(Bytes word, const char *lower_case) { return word_compare(word, lower_case) == 0; }

typedef struct {
  const char *name;
  double size;
} Unit;

static bool convert(Quantity quantity, const Unit *units, int count, double *result) {
  for (int i = 0; i < count; i++) {
    if (!word_is(quantity.unit, units[i].name)) continue;
    *result = quantity.value * units[i].size;
    return true;
  }
  *result = 0;
  return quantity.unit.size == 0 && quantity.value == 0;
}

bool css_to_pixels(Quantity length, double em, double *pixels) {
  const Unit units[] = {{"px", 1},         {"pt", 96.0 / 72}, {"em", em},        {"rem", 16},
                        {"pc", 16},        {"in", 96},        {"cm", 96 / 2.54}, {"mm", 96 / 25.4},
                        {"q", 96 / 101.6}, {"ex", em / 2},    {"ch", em / 2},    {"ic", em}};
  return convert(length, units, COUNT_OF(units), pixels);
}

bool css_to_degrees(Quantity angle, double *degrees) {
  static const Unit units[] = {{"deg", 1}, {"grad", 0.9}, {"rad", 180 / PI}, {"turn", 360}};
  return convert(angle, units, COUNT_OF(units), degrees);
}
