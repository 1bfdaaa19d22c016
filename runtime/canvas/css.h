/* The tokens of CSS values, for their parsers. Each function skips space and comments first, and
 * takes nothing more if what it wants is not there. */
#pragma once
#include "base/bytes.h"

typedef struct {
  const char *at, *end;
} Scanner;

typedef struct {
  double value;
  Bytes unit; /* "%", a name, or empty */
} Quantity;

static inline Scanner scanner_of(const char *text, size_t length) {
  return (Scanner){text, text + length};
}

/* A bare number, as CSS and SVG write it, whatever the locale. Skips nothing. */
bool scan_number(Scanner *scanner, double *value);

bool css_at_end(Scanner *scanner);
bool css_take(Scanner *scanner, char wanted);
bool css_identifier(Scanner *scanner, Bytes *word);
bool css_keyword(Scanner *scanner, const char *lower_case);
bool css_function(Scanner *scanner, Bytes *name); /* a name and its opening bracket */
bool css_close(Scanner *scanner);                 /* a closing bracket, or the end */
bool css_quantity(Scanner *scanner, Quantity *quantity);

bool word_is(Bytes word, const char *lower_case); /* in any letter case */

/* These fail for a unit of another kind. Zero needs no unit. */
bool css_to_pixels(Quantity length, double em, double *pixels);
bool css_to_degrees(Quantity angle, double *degrees);
