/* The rasteriser of a process: its kernels and its drawing threads. Except for the workers that
 * it starts, everything in raster/ runs on one thread. */
#pragma once
#include "raster/kernels.h"
#include "raster/sweep.h"

enum { RASTER_MAX_THREADS = 256, RASTER_OPEN_TARGETS = 16 };

typedef struct Raster {
  const Kernels *kernels;
  struct Workers *workers;
  uint64_t commands_recorded; /* since the start, for statistics */

  /* Targets that may hold an open batch. Taking a slot draws what its last holder had. */
  struct Target *recording[RASTER_OPEN_TARGETS];
  int next_slot;
  struct Target *queued; /* the one target whose batches the workers have */
  Batch *spare_batches;
  SurfacePool pool;
  SweepLine sweep;
  uint64_t last_serial;
} Raster;

/* `threads` includes the calling one. NULL when out of memory. */
Raster *raster_create(const Kernels *kernels, int threads);
void raster_destroy(Raster *raster); /* after all its targets */

/* An empty batch with room for `arena_size` bytes. NULL when out of memory. */
Batch *raster_take_batch(Raster *raster, size_t arena_size);
void raster_return_batch(Raster *raster, Batch *batch);
