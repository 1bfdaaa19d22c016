/* The folder that holds a game's save, in the user's data folder. */
#pragma once
#include "files/roots.h"

/* Creates nothing. */
bool save_folder_for(const char *name, FilePath *folder, Problem *problem);

/* Makes the folder, and waits some seconds at most to be its only writer. Closing the result ends
 * the lock. NULL on failure. */
FILE *save_folder_lock(const char *folder, Problem *problem);
