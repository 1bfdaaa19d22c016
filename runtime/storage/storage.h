/* Keeps a save in step with its file. All zero is an empty storage that stays in memory. */
#pragma once
#include "storage/save.h"

/* Tells a file from its earlier selves. Times are too coarse to do so without the checksum. */
typedef struct {
  uint64_t stamp;
  char header[SAVE_HEADER_SIZE];
} Edition;

typedef struct {
  Save save;
  FilePath path; /* empty: in memory */
  Edition edition;
  bool is_loaded;  /* `save` holds that edition */
  bool is_damaged; /* that edition is, so `save` holds the spare copy or nothing */
  Problem notice;  /* news for the player, or empty; whoever tells them empties it */
} Storage;

/* Points it at the place of the game called `name`. Touches no file. */
bool storage_place(Storage *storage, const char *name, Problem *problem);

/* Call before reading `save`: another copy of the game may have written. */
bool storage_refresh(Storage *storage, Problem *problem);

/* True once the change is on the disk; otherwise nothing has changed. An empty value removes. */
bool storage_set(Storage *storage, Bytes key, Bytes value, Problem *problem);
bool storage_clear(Storage *storage, Problem *problem);
