/* An instance of FreeType that tells when it was refused memory. */
#pragma once
#include <ft2build.h>
#include FT_SYSTEM_H
#include <stdbool.h>

/* All zero to start with. It must stay at one address. */
typedef struct {
  struct FT_LibraryRec_ *library;
  struct FT_MemoryRec_ memory;
  bool is_out_of_memory, is_past_limit; /* until its owner clears them */
} FreeType;

/* Starts it on first use. NULL when out of memory. */
struct FT_LibraryRec_ *freetype_library(FreeType *freetype);
void freetype_release(FreeType *freetype);
