/* The running program's own file, and other programs. */
#pragma once
#include <stdio.h>

#include "files/files.h"

/* The running executable, with links followed. False if it is no longer there. */
bool program_path(FilePath *path);

/* The file that holds the game that this process was packed with. False if there is none. */
bool program_packed_game(FilePath *path);

/* True for what `tela pack` writes: an executable or a launcher, and then a zip. */
bool program_is_packed(const char *path);

/* Replaces this process, so it returns only on failure. A bare name is sought on PATH. */
void program_become(char **words, Problem *problem);

/* Runs a program for `seconds` at most, and gives what it wrote, for the caller to free. */
bool program_capture(const char *const *words, unsigned seconds, char **out, char **err);

/* Runs a program that writes to `to`. Its messages go to this one's stderr. */
bool program_write(const char *const *words, FILE *to);
