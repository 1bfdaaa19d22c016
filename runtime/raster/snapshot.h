/* The pixels that a surface had at one time, as a pattern needs. While there are snapshots, a
 * target saves what it overwrites in an undo log. Only a snapshot that is used after that makes a
 * copy. */
#pragma once
#include "raster/surface.h"

typedef struct {
  Surface *surface; /* retained */
  int patch_count;  /* of its undo log, at that time */
} Snapshot;

bool snapshot_take(Snapshot *snapshot, Surface *surface); /* false when out of memory */
void snapshot_release(Snapshot *snapshot);                /* takes an all-zero one too */
bool snapshot_is_stale(const Snapshot *snapshot);

/* Gives the snapshot a surface of its own, once. False when out of memory. */
bool snapshot_restore(Snapshot *snapshot);

/* Before a change to the box. False unless snapshots are the surface's only other holders, and this
 * is cheaper than a copy of it all. */
bool snapshots_preserve(Surface *surface, Box box);
