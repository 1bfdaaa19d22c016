/* Writing a packed game: a runtime, and a zip after it. */
#pragma once
#include <glib.h>

#include "files/files.h"

typedef struct {
  char *name; /* in the zip */
  char *path; /* of the file with its contents */
} Member;

typedef struct {
  const char *runtime;  /* an executable */
  const char *launcher; /* a shell script that prints what stands in for the runtime, or NULL */
  GPtrArray *members;
} Bundle;

/* The same bundle gives the same bytes. On failure an earlier file stays whole. */
bool bundle_write(const Bundle *bundle, const char *path, Problem *problem);

/* The path with its links followed, or a copy if it leads nowhere. The caller frees it. */
char *path_resolve(const char *path);

bool folder_is_readable(const char *path);

/* False for a name that a game could not read back. */
bool name_fits_zip(const char *name, Problem *problem);
