/* What the commands have in common. */
#pragma once
#include "base/problem.h"

/* Exit statuses. A command leaves a Problem with all but the first. */
typedef enum { DONE, FAILED, WRONG_CALL } Outcome;

#define WRONG(problem, ...) (problem_set(problem, __VA_ARGS__), WRONG_CALL)

/* `words` are those after the command's name, and end with NULL. */
Outcome command_new(char **words, Problem *problem);
