/* Collision handlers, and the contacts that they wait for. */
#pragma once
#include "world/world.h"

/* Returns its id, or 0 on failure. */
int64_t world_add_handler(World *world, int a, int b, bool repeats);
void world_remove_handler(World *world, int64_t id);

/* Adds an event for each contact of this step. */
void contacts_gather(World *world);
