#include "cli/commands/commands.h"

#include <stddef.h>

bool command_run(int argc, char **argv, int *status) { return false; }

const char *packed_game(void) { return NULL; }
