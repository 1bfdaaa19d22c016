/* Plays the game that the command line names: once, or again after each change to its files. */
#pragma once
#include "cli/options.h"

int play(const Options *options); /* returns the exit status */
