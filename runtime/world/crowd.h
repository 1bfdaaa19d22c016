/* Separation: members of a group that push each other apart. */
#pragma once
#include "world/world.h"

/* Works out world->pressures for the groups that separate. */
void crowd_measure(World *world);

/* What those pressures add to an entity's move. */
Point crowd_push(const World *world, int index, double strength);
