/* Numbers as text, with a point whatever the locale. */
#pragma once
#include "base/bytes.h"

/* Takes a number, as CSS and SVG write it, from the very front of `rest`. Unlike strtod, it does
 * not read "1.", "0x1" or "inf". The result is at most 1e38 in size. */
bool decimal_take(Bytes *rest, double *value);

enum { DECIMAL_TEXT_SIZE = 32, DECIMAL_SHORTEST = 0 };

/* As JavaScript prints a number, with an exponent only below 1e-6 and from 1e21 on. It is rounded
 * to `digits` significant ones, at most 17; DECIMAL_SHORTEST takes the fewest that read back the
 * same. Returns `text`. */
char *decimal_format(char text[DECIMAL_TEXT_SIZE], double value, int digits);
