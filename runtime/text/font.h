/* A list of families in one style, resolved to a face for each character. */
#pragma once
#include "text/font_set.h"
#include <glib.h>

/* In a family list, each name starts with one of these and ends with a newline. */
enum { FAMILY_GENERIC = 'g', FAMILY_NAMED = 'n' };

/* The strings are interned GRefStrings, so that equal requests have equal pointers. */
typedef struct {
  char *families; /* NULL: sans-serif */
  char *language; /* or NULL */
  Traits traits;
} FontRequest;

static inline void font_request_retain(const FontRequest *request) {
  if (request->families) g_ref_string_acquire(request->families);
  if (request->language) g_ref_string_acquire(request->language);
}

static inline void font_request_release(const FontRequest *request) {
  if (request->families) g_ref_string_release(request->families);
  if (request->language) g_ref_string_release(request->language);
}

typedef struct Font Font;

enum { FONT_CACHE_SIZE = 128 };

/* All zero is an empty one. */
typedef struct {
  Font *fonts[FONT_CACHE_SIZE]; /* the latest first */
} FontCache;

/* Lasts until the next call. NULL if no font at all is installed or loaded for it. */
Font *font_find(FontCache *cache, FontSet *set, const FontRequest *request);
void font_cache_release(FontCache *cache);

/* The first face of the list that exists: it gives the metrics, and draws what no face has. */
Face *font_primary(const Font *font);

Face *font_face_for(Font *font, uint32_t character, bool as_emoji);

/* Remembers the answer of face_has_feature for the last face and tag. */
bool font_face_has_feature(Font *font, const Face *face, const char *tag);
