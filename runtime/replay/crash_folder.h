/* Where the recordings of games that died are left: tela-crashes in the user's state folder, or a
 * temporary folder if that cannot be written. */
#pragma once
#include "files/files.h"

/* Names the file after the time and the game, and removes all but the latest few. */
bool crash_folder_add(const char *game, Bytes recording, FilePath *path, Problem *problem);
