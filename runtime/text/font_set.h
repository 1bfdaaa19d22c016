/* The fonts of one game: those it has loaded, and the installed ones that it has used. */
#pragma once
#include <fontconfig/fontconfig.h>

#include "base/bytes.h"
#include "base/problem.h"
#include "text/face.h"
#include <glib.h>

/* All zero, but for `fonts`, is an empty one. It owns its faces, which last as long as it does. */
typedef struct {
  Fonts *fonts;
  GSList *files; /* of FontFile, in the order of first use */
  GSList *faces;
  FcFontSet *loaded; /* the latest first */
  int version;       /* differs after each load that changed anything */
  void (*on_first_use)(void *data, const char *path, Bytes file); /* or NULL */
  void *data;
} FontSet;

typedef struct {
  char *path;
  hb_blob_t *bytes;
  bool is_installed; /* and not loaded by the game */
} FontFile;

/* What the game says of a file. A member that is negative is read from the file. */
typedef struct {
  int index, weight;
  float width;
  int slant;
} FontDescriptors;

void font_set_release(FontSet *set);

/* Copies the bytes. */
bool font_set_load(FontSet *set, const char *path, const void *bytes, size_t size,
                   const char *family, FontDescriptors descriptors, Problem *problem);

/* Each of these returns candidates, the best first, for the caller to destroy. NULL stands for
 * none. `language` may be NULL. */
FcFontSet *font_set_loaded_family(FontSet *set, const char *family, Traits traits);
FcFontSet *font_set_installed_family(FontSet *set, const char *family, bool is_generic,
                                     Traits traits, const char *language);
FcFontSet *font_set_all_installed(FontSet *set, Traits traits, const char *language);

/* A candidate's face, which fakes the traits that it lacks. NULL if it cannot be read. */
Face *font_set_face(FontSet *set, const FcPattern *candidate, Traits traits);
