#include "raster/raster.h"

#include "raster/workers.h"

enum { USUAL_ARENA_SIZE = 256 * 1024 };

Raster *raster_create(const Kernels *kernels, int threads) {
  Raster *raster = calloc(1, sizeof *raster);
  if (!raster) return NULL;
  raster->kernels = kernels;
  raster->workers = workers_create(kernels, threads);
  if (raster->workers) return raster;
  free(raster);
  return NULL;
}

static void free_batch(Batch *batch) {
  free(batch->arena);
  free(batch);
}

void raster_destroy(Raster *raster) {
  workers_destroy(raster->workers);
  sweep_free(&raster->sweep);
  surface_pool_empty(&raster->pool);
  while (raster->spare_batches) {
    Batch *batch = raster->spare_batches;
    raster->spare_batches = batch->next_spare;
    free_batch(batch);
  }
  free(raster);
}

static Batch *create_batch(size_t arena_size) {
  Batch *batch = calloc(1, sizeof *batch);
  if (!batch) return NULL;
  batch->arena_size = arena_size > USUAL_ARENA_SIZE ? arena_size : USUAL_ARENA_SIZE;
  batch->arena = malloc(batch->arena_size);
  if (batch->arena) return batch;
  free(batch);
  return NULL;
}

Batch *raster_take_batch(Raster *raster, size_t arena_size) {
  Batch *batch = raster->spare_batches;
  if (batch && arena_size <= batch->arena_size) raster->spare_batches = batch->next_spare;
  else batch = create_batch(arena_size);
  if (batch) batch->serial = ++raster->last_serial;
  return batch;
}

void raster_return_batch(Raster *raster, Batch *batch) {
  for (int i = 0; i < batch->retained_count; i++) surface_release(batch->retained[i]);
  if (batch->arena_size > USUAL_ARENA_SIZE) {
    free_batch(batch);
    return;
  }
  batch->count = batch->retained_count = 0;
  batch->arena_used = batch->retained_size = 0;
  batch->cost = 0;
  batch->next_spare = raster->spare_batches;
  raster->spare_batches = batch;
}
