/* The broad phase: which entities may touch, by the groups' grids. */
#pragma once
#include "world/world.h"

/* Makes the grid current. One of GRID_SWEPT serves for GRID_POSITIONS too. The group has a living
 * member. */
bool group_prepare(World *world, Group *group, GridState needed);

/* Visits positions in the `members` of a prepared group. */
void search_within(World *world, const Group *group, int longest_run, VisitPairs *visit,
                   void *visitor);

/* Visits indexes: a living member of each group whose bounds overlap, each pair once. */
void search_pairs(World *world, int a, int b, GridState needed, VisitPairs *visit, void *visitor);

/* Like search_pairs on GRID_POSITIONS, but returns a count of touching pairs that it skipped. */
int64_t search_uncounted_pairs(World *world, int a, int b, VisitPairs *visit, void *visitor);

/* Fills world->nearby with the living members of the group (or ANY_GROUP) that may touch the
 * region. */
void search_region(World *world, int group, Bounds region, GridState needed);

/* The same for GRID_POSITIONS, but it soon gives up, with false, if the region holds many. */
bool search_sparse_region(World *world, int group, Bounds region);
