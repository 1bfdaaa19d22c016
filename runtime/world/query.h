/* Questions about where entities are now. `group` may be ANY_GROUP, and `except` is an index to
 * leave out, or -1. Of equals, the one spawned first wins. */
#pragma once
#include "world/world.h"

/* One side of an overlap test: a collider, or the tiles of an entity that has a map. */
typedef struct {
  Collider collider;
  const World *world; /* of the entity, if it is a living one */
  int index;
} Probe;

/* Of two tile maps, the first counts as a box. */
bool probes_contact(Probe a, Probe b, Contact *contact);

int64_t world_count_pairs(World *world, int a, int b); /* of two real groups */

/* Fills world->found with what touches the collider, in spawn order. */
void world_query(World *world, Collider collider, int group, int except);

/* These give an index, or -1. */
int world_sweep(World *world, Collider collider, Point move, int group, int except,
                Contact *contact);
int world_nearest(World *world, Point point, double range, int group, int except); /* by centre */
