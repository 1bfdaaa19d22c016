#include "text/freetype.h"

#include <freetype/ftmodapi.h>
#include <stdlib.h>

enum { LARGEST_BLOCK = 64 << 20 }; /* a small WOFF file can unpack to gigabytes */

static void *reallocate(FT_Memory memory, long old_size, long size, void *block) {
  FreeType *freetype = memory->user;
  if (size > LARGEST_BLOCK) {
    freetype->is_past_limit = true;
    return NULL;
  }
  void *moved = realloc(block, size);
  if (!moved) freetype->is_out_of_memory = true;
  return moved;
}

static void *allocate(FT_Memory memory, long size) { return reallocate(memory, 0, size, NULL); }
static void deallocate(FT_Memory memory, void *block) { free(block); }

/* Not FT_Init_FreeType, which lets FREETYPE_PROPERTIES in the environment change the outlines. */
FT_Library freetype_library(FreeType *freetype) {
  if (freetype->library) return freetype->library;
  freetype->memory = (struct FT_MemoryRec_){freetype, allocate, deallocate, reallocate};
  if (FT_New_Library(&freetype->memory, &freetype->library) == 0)
    FT_Add_Default_Modules(freetype->library);
  if (freetype->is_out_of_memory) freetype_release(freetype);
  return freetype->library;
}

void freetype_release(FreeType *freetype) {
  FT_Done_Library(freetype->library);
  freetype->library = NULL;
}
