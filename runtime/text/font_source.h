/* Where the fonts come from that a game has not loaded itself. All games of a process share one. */
#pragma once
#include "base/array.h"
#include "text/face.h"

typedef struct {
  /* A file of the generic families, by its name in generic_fonts.c; an empty blob if there is none.
   * A player gives the bytes from its pack, and tela uses generic_font_read_installed. */
  hb_blob_t *(*read_generic)(const void *data, const char *file_name);
  const void *data;
  void *system; /* for system_fonts.h; NULL to start with */
} FontSource;

typedef enum { FONT_LOADED, FONT_GENERIC, FONT_SYSTEM } FontOrigin;

/* A font that may be asked for a character. Its file need not be open yet. */
typedef struct {
  FontOrigin origin;
  const char *name; /* a generic font's file name, or a system font's path */
  int index;        /* in a collection */
  Traits traits;
  bool draws_emoji;
  const void *characters; /* see system_font_may_have */

  /* The rest is the font library's. */
  struct FontFile *file;
  Face *face;
  double distance; /* from the traits that were asked for */
  int position;    /* before sorting */
} Candidate;

typedef ARRAY(Candidate) Candidates;
