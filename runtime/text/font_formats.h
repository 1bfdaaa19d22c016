/* What may be wrapped around a font: a collection, or the compression of WOFF and WOFF2. */
#pragma once
#include <hb.h>

#include "base/bytes.h"
#include "base/problem.h"
#include "text/freetype.h"

#define DAMAGED_FONT "it is damaged, or not a TTF, OTF, TTC, WOFF or WOFF2 file"

/* Checks `*index`, or if it is negative, chooses the face called `family` or else the first. */
bool font_choose_face(FreeType *freetype, Bytes file, const char *family, int *index,
                      Problem *problem);

bool font_is_woff(Bytes file);

/* A copy that HarfBuzz can read, or NULL. Of a WOFF file, it holds only the face at `index`. */
hb_blob_t *font_unpack(FreeType *freetype, Bytes file, int index, Problem *problem);
