#include "raster/snapshot.h"

#include "base/array.h"

enum { PATCH_OVERHEAD = 8192 }; /* the time that one takes, in pixels copied */

typedef struct {
  Surface *pixels;
  int x, y;
} Patch;

typedef struct UndoLog {
  int snapshot_count;
  int64_t cost;
  ARRAY(Patch) patches;
} UndoLog;

bool snapshot_take(Snapshot *snapshot, Surface *surface) {
  if (!surface->undo_log) surface->undo_log = calloc(1, sizeof(UndoLog));
  if (!surface->undo_log) return false;
  surface->undo_log->snapshot_count++;
  *snapshot = (Snapshot){surface_retain(surface), surface->undo_log->patches.count};
  return true;
}

void snapshot_release(Snapshot *snapshot) {
  UndoLog *log = snapshot->surface ? snapshot->surface->undo_log : NULL;
  if (log && --log->snapshot_count == 0) {
    for (int i = 0; i < log->patches.count; i++) surface_release(log->patches.items[i].pixels);
    ARRAY_FREE(&log->patches);
    free(log);
    snapshot->surface->undo_log = NULL;
  }
  surface_release(snapshot->surface);
}

bool snapshot_is_stale(const Snapshot *snapshot) {
  const UndoLog *log = snapshot->surface->undo_log;
  return log && log->patches.count > snapshot->patch_count;
}

bool snapshot_restore(Snapshot *snapshot) {
  const UndoLog *log = snapshot->surface->undo_log;
  Surface *copy = surface_copy(snapshot->surface, surface_box(snapshot->surface));
  if (!copy) return false;
  for (int i = log->patches.count - 1; i >= snapshot->patch_count; i--) {
    Patch patch = log->patches.items[i];
    surface_paste(copy, patch.x, patch.y, patch.pixels, surface_box(patch.pixels));
  }
  snapshot_release(snapshot);
  *snapshot = (Snapshot){copy};
  return true;
}

bool snapshots_preserve(Surface *surface, Box box) {
  UndoLog *log = surface->undo_log;
  if (!log || surface->references > log->snapshot_count + 1) return false;
  log->cost += PATCH_OVERHEAD + box_width(box) * box_height(box);
  if (log->cost > surface->width * surface->height / 2 || !ARRAY_RESERVE(&log->patches, 1))
    return false;
  Patch patch = {surface_copy(surface, box), box.left, box.top};
  return patch.pixels && ARRAY_PUSH(&log->patches, patch);
}
