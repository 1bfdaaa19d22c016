/* Where the fonts come from that a game has not loaded itself. All games of a process share one. */
#pragma once
#include "base/array.h"
#include "text/face.h"

struct FamilyList;

typedef struct {
  /* A file of the generic families, by its name in generic_fonts.c; an empty blob if there is none.
   * A packed game has its own, in packed_fonts.h. */
  hb_blob_t *(*read_generic)(const void *data, const char *file_name);
  const void *data;
  void *system; /* for system_fonts.h; NULL to start with */
  /* If set, it hears of each character that a font is sought for: `tela pack` listens. */
  void (*on_search)(const struct FamilyList *families, Traits traits, uint32_t character);
} FontSource;

typedef enum { FONT_LOADED, FONT_GENERIC, FONT_SYSTEM, FONT_PACKED } FontOrigin;

/* A font that may be asked for a character. Its file need not be open yet. */
typedef struct {
  FontOrigin origin;
  const char *name; /* a system font's path, or the name of a generic or packed font's file */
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
