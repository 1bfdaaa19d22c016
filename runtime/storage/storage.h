/* A game's storage: its items in memory, kept in step with a store. All zero is an empty one that
 * stays in memory. */
#pragma once
#include "storage/store.h"

/* Must stay at one address. */
typedef struct {
  Save save;
  Save unstored;  /* the items of `save` that the store would not take */
  Store *store;   /* NULL: in memory only */
  Problem notice; /* news for the player, or empty; whoever tells them empties it */
} Storage;

/* From now on it is this game's lasting save. */
bool storage_open(Storage *storage, const FileRoots *game, const char *title, Problem *problem);
void storage_release(Storage *storage);

/* Call before reading `save`: another copy of the game may have written. */
bool storage_refresh(Storage *storage, Problem *problem);

/* True once the change is stored; otherwise nothing has changed. An empty value removes. */
bool storage_set(Storage *storage, Bytes key, Bytes value, Problem *problem);
bool storage_clear(Storage *storage, Problem *problem);

/* After storage_set has failed: keeps the item in memory, until it is next set or cleared. */
bool storage_keep(Storage *storage, Bytes key, Bytes value, Problem *problem);
