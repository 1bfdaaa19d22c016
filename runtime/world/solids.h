/* Groups that stop other groups. */
#pragma once
#include "world/world.h"

/* Each replaces any rule for the same two groups. */
bool world_set_solid(World *world, int movers, SolidRule rule);
void world_unset_solid(World *world, int movers, int solids);
SolidRule *solid_rule(const World *world, int movers, int solids); /* or NULL */

/* Moves each blocked entity from its origin again, around the solids. Fills world->impacts. */
void solids_resolve(World *world);
