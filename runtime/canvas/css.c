#include "canvas/css.h"

#include <glib.h>
#include <string.h>

#include "base/array.h"
#include "base/decimal.h"
#include "base/geometry.h"
#include "base/maths.h"
#include "base/strings.h"

static char peek(const Scanner *scanner, int ahead) {
  if (scanner->end - scanner->at <= ahead) return '\0';
  return scanner->at[ahead];
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool starts_name(char c) {
  return ascii_is_letter(c) || c == '_' || (unsigned char)c >= 0x80;
}

static void skip_space(Scanner *scanner) {
  for (;;) {
    while (ascii_is_space(peek(scanner, 0))) scanner->at++;
    if (peek(scanner, 0) != '/' || peek(scanner, 1) != '*') return;
    scanner->at += 2;
    while (scanner->at < scanner->end && (peek(scanner, 0) != '*' || peek(scanner, 1) != '/'))
      scanner->at++;
    if (scanner->at < scanner->end) scanner->at += 2;
  }
}

bool scan_number(Scanner *scanner, double *value) {
  Bytes rest = bytes_of(scanner->at, (size_t)(scanner->end - scanner->at));
  bool is_number = decimal_take(&rest, value);
  scanner->at = rest.text;
  return is_number;
}

bool css_at_end(Scanner *scanner) {
  skip_space(scanner);
  return scanner->at == scanner->end;
}

bool css_take(Scanner *scanner, char wanted) {
  if (css_at_end(scanner) || *scanner->at != wanted) return false;
  scanner->at++;
  return true;
}

static Bytes take_name(Scanner *scanner) {
  const char *start = scanner->at;
  char first = peek(scanner, 0), second = peek(scanner, 1);
  if (starts_name(first) || (first == '-' && (starts_name(second) || second == '-'))) {
    for (char c; starts_name(c = peek(scanner, 0)) || is_digit(c) || c == '-';) scanner->at++;
  }
  return bytes_of(start, (size_t)(scanner->at - start));
}

bool css_identifier(Scanner *scanner, Bytes *word) {
  skip_space(scanner);
  *word = take_name(scanner);
  return word->size > 0;
}

bool css_keyword(Scanner *scanner, const char *lower_case) {
  Scanner rest = *scanner;
  Bytes word;
  if (!css_identifier(&rest, &word) || !word_is(word, lower_case)) return false;
  *scanner = rest;
  return true;
}

bool css_function(Scanner *scanner, Bytes *name) {
  Scanner rest = *scanner;
  if (!css_identifier(&rest, name) || peek(&rest, 0) != '(') return false;
  scanner->at = rest.at + 1;
  return true;
}

bool css_close(Scanner *scanner) { return css_take(scanner, ')') || css_at_end(scanner); }

bool css_quantity(Scanner *scanner, Quantity *quantity) {
  skip_space(scanner);
  if (!scan_number(scanner, &quantity->value)) return false;
  quantity->unit = peek(scanner, 0) == '%' ? bytes_of(scanner->at++, 1) : take_name(scanner);
  return true;
}

bool word_is(Bytes word, const char *lower_case) {
  return word.size == strlen(lower_case) &&
         g_ascii_strncasecmp(word.text, lower_case, word.size) == 0;
}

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
