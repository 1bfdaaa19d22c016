/* A file that is written bit by bit, and that takes the place of an earlier one only if all of it
 * was written. */
#pragma once
#include <stdio.h>

#include "files/files.h"

/* All zero is one that is not open. */
typedef struct {
  FILE *stream;
  const char *name;     /* as the user gave it; borrowed */
  char *path, *partial; /* NULL for a device or a pipe */
  char *earlier;        /* where the earlier file waits, after output_publish */
  int error;            /* the first errno */
} OutputFile;

bool output_open(OutputFile *file, const char *name, Problem *problem);

/* Gives the file its name at once, so that it is found there if the process is killed. */
bool output_publish(OutputFile *file, Problem *problem);

/* A failure is kept, for the next call that takes a Problem. */
void output_write(OutputFile *file, const void *data, size_t size);
bool output_flush(OutputFile *file, Problem *problem);

/* Both do nothing to a file that is not open. */
bool output_close(OutputFile *file, Problem *problem);
void output_discard(OutputFile *file);

/* Whether the file could be written now. It changes nothing. */
bool output_check(const char *name, Problem *problem);
