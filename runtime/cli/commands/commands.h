/* tela new, test and pack. */
#pragma once
#include <stdbool.h>

/* False if the command line names no such command. */
bool command_run(int argc, char **argv, int *status);

/* The running executable's path if it holds a packed game, or NULL. */
const char *packed_game(void);
