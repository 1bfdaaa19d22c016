/* Lists of 2D CSS transform functions, such as "translate(10px, 5px) rotate(30deg)". */
#pragma once
#include <stddef.h>

#include "base/geometry.h"

enum { TRANSFORM_MAX_TEXT = 1 << 20 };

bool css_transform_parse(const char *text, size_t length, Matrix *matrix);
