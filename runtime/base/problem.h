/* Why something failed, in words for the user. The core fills one in; the bindings raise it. */
#pragma once
#include <stdbool.h>

#define OUT_OF_MEMORY "out of memory"

typedef struct {
  char text[1024];
} Problem;

/* Always returns false, so that `return problem_set(...)` reports and fails at once. */
__attribute__((format(printf, 2, 3))) bool problem_set(Problem *problem, const char *format, ...);
