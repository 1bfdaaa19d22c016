/* Plays the game that the command line names: once, or again after each change to its files.
 * Nothing here waits or keeps its state on the C stack, so a browser can drive it too. */
#pragma once
#include "cli/options.h"

typedef struct Session Session;

/* The options must outlast it. `error_advice` is the error screen's last line. NULL, after a
 * message, when out of memory. */
Session *session_start(const Options *options, const char *error_advice);

/* Does what is due. Returns the seconds until the next tick, or a negative number at the end. */
double session_tick(Session *session);

/* Frees the session, and returns the exit status. */
int session_finish(Session *session);
