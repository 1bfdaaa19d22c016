#include "base/decimal.h"

#include <stdlib.h>

#include "base/geometry.h"
#include "base/strings.h"

/* Appends digits to `*value` and returns how many. Those past a double's precision are only
 * counted, in `*dropped`. */
static int take_digits(Bytes *rest, double *value, int *dropped) {
  int count = 0;
  for (; ascii_is_digit(bytes_at(*rest, 0)); bytes_skip(rest, 1), count++) {
    if (*value < 1e17) *value = *value * 10 + (*rest->data - '0');
    else ++*dropped;
  }
  return count;
}

static double take_sign(Bytes *rest) {
  int sign = bytes_at(*rest, 0);
  if (sign == '-' || sign == '+') bytes_skip(rest, 1);
  return sign == '-' ? -1 : 1;
}

bool decimal_take(Bytes *rest, double *value) {
  Bytes after = *rest;
  double sign = take_sign(&after), digits = 0;
  int dropped = 0, whole = take_digits(&after, &digits, &dropped), decimals = 0;
  if (bytes_at(after, 0) == '.' && ascii_is_digit(bytes_at(after, 1))) {
    bytes_skip(&after, 1);
    decimals = take_digits(&after, &digits, &dropped);
  }
  if (whole + decimals == 0) return false;
  *rest = after;

  double exponent = dropped - decimals;
  if (ascii_lower(bytes_at(after, 0)) == 'e') {
    bytes_skip(&after, 1);
    double exponent_sign = take_sign(&after), written = 0;
    if (take_digits(&after, &written, &dropped) > 0) *rest = after;
    exponent += exponent_sign * written;
  }
  if (exponent < 0) digits /= maths_pow(10, -exponent);
  if (exponent > 0 && digits != 0) digits *= maths_pow(10, exponent);
  *value = sign * min_double(digits, 1e38);
  return true;
}

/* Writes the significant digits, with no trailing zeros, and returns the first one's power of ten.
 * The locale's point is dropped, so it does no harm. */
static int significant_digits(char digits[DECIMAL_TEXT_SIZE], double value, int wanted) {
  char text[DECIMAL_TEXT_SIZE];
  /* Up to 15 digits always read back, so a shorter form shows as trailing zeros. */
  int decimals = wanted ? wanted - 1 : isnormal(value) ? 14 : 0, count = 0;
  do snprintf(text, sizeof text, "%.*e", decimals, value);
  while (!wanted && ++decimals <= 16 && strtod(text, NULL) != value);
  const char *at = text;
  for (; *at != 'e'; at++)
    if (ascii_is_digit(*at)) digits[count++] = *at;
  while (count > 1 && digits[count - 1] == '0') count--;
  digits[count] = '\0';
  return (int)strtol(at + 1, NULL, 10);
}

char *decimal_format(char text[DECIMAL_TEXT_SIZE], double value, int digits) {
  int length = 0;
  if (value < 0) text[length++] = '-';
  if (!isfinite(value)) {
    string_copy(text + length, isnan(value) ? "NaN" : "Infinity", DECIMAL_TEXT_SIZE - length);
    return text;
  }
  char figures[DECIMAL_TEXT_SIZE] = "";
  int exponent = significant_digits(figures, fabs(value), digits), count = (int)strlen(figures);
  bool is_plain = exponent >= -6 && exponent < 21;
  int point = is_plain ? exponent + 1 : 1;
  for (int i = min_int(0, point - 1); i < max_int(count, point); i++) {
    if (i == point) text[length++] = '.';
    text[length++] = (char)(i >= 0 && i < count ? figures[i] : '0');
  }
  text[length] = '\0';
  if (!is_plain) snprintf(text + length, DECIMAL_TEXT_SIZE - length, "e%+d", exponent);
  return text;
}
