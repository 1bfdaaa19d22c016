/* What goes into a packed game. */
#pragma once
#include "files/bundle.h"
#include <glib.h>

typedef struct {
  FileRoots roots;
  char *output; /* its real path, if it is there already; it never goes in */
  uint64_t output_size;
  GPtrArray *members;  /* named from the game's folder */
  GHashTable *by_name; /* the same Members */
  GPtrArray *left_out; /* lines for the report */
  uint64_t size;
} Contents;

void contents_init(Contents *contents, const char *output);
void contents_release(Contents *contents);

/* Adds the files of the game's folder, then those of its assets folder. */
bool contents_gather(Contents *contents, Problem *problem);

void contents_add(Contents *contents, const char *name, const char *path); /* copies both */

/* Adds the fonts that the game loads from outside its folders, and warns of other files that it
 * would miss. It runs the game for a moment, with the executable `tela` and the script `probe`. */
bool contents_add_fonts(Contents *contents, const char *tela, const char *probe, Problem *problem);
