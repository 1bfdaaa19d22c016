/* tela new, test and pack. A player is built without them. */
#pragma once
#include <stdbool.h>

/* False if the command line names no such command. */
bool command_run(int argc, char **argv, int *status);
