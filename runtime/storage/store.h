/* Where saves outlast the process: the back end of storage.h. file_store.c keeps each in a file; a
 * port with a key-value store instead implements these four over save_serialise and save_parse. */
#pragma once
#include "files/roots.h"
#include "storage/save.h"

typedef struct Store Store;

/* Stores nothing yet. The title may be empty. The store writes any news for the player to `notice`,
 * which it borrows. */
Store *store_open(const FileRoots *game, const char *title, Problem *notice, Problem *problem);
void store_close(Store *store); /* takes NULL too */

/* Brings `save`, which is the same one in every call, up to date. Cheap if it already is. */
bool store_load(Store *store, Save *save, Problem *problem);

/* Loads, changes and stores as one step, whatever other copies of the game do. After a failure the
 * stored save is as it was, and `save` must be loaded again. */
bool store_change(Store *store, Save *save, SaveChange change, Problem *problem);
