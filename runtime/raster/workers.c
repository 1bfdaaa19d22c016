#include "raster/workers.h"

#include <stdatomic.h>
#include <string.h>

#include "platform/clock.h"
#include "platform/thread.h"

enum { QUEUE_CAPACITY = 128, QUEUE_MEMORY = 64 << 20 };

/* Waking a sleeping thread costs more than a small frame, so an idle one stays awake this long. */
static const double PATIENCE = 200e-6;

typedef struct {
  Workers *all;
  Thread *thread;
  Cells *cells;
  int next_band;
} Worker;

struct Workers {
  const Kernels *kernels;
  Monitor *monitor;
  atomic_int news;       /* changes when there is new work, or it is time to stop */
  atomic_int busy_count; /* bands being drawn now */
  bool started;

  /* Guarded by the monitor. */
  bool stopping;
  int sleeping_count;
  Surface *surface;
  Batch *queue[QUEUE_CAPACITY];
  int queued_count, abandoned_count, band_count;
  size_t queued_memory;
  struct {
    int drawn_count;
    bool busy;
  } bands[MOST_BANDS];

  int thread_count;
  Worker threads[]; /* the first stands for the calling thread */
};

static int bands_of(const Surface *surface) {
  return (surface->height + BAND_HEIGHT - 1) / BAND_HEIGHT;
}

static int find_waiting_band(const Workers *all, int first) {
  for (int i = 0; i < all->band_count; i++) {
    int band = (first + i) % all->band_count;
    if (!all->bands[band].busy && all->bands[band].drawn_count < all->queued_count) return band;
  }
  return -1;
}

/* Enters and leaves with the monitor held. */
static void draw_waiting_bands(Worker *worker) {
  Workers *all = worker->all;
  for (int band; (band = find_waiting_band(all, worker->next_band)) >= 0;) {
    int first = max_int(all->bands[band].drawn_count, all->abandoned_count);
    int end = all->bands[band].drawn_count = all->queued_count;
    Surface *surface = all->surface;
    all->bands[band].busy = true;
    all->busy_count++;
    monitor_leave(all->monitor);
    for (int i = first; i < end; i++)
      all->kernels->draw_band(all->queue[i], surface, band, worker->cells);
    monitor_enter(all->monitor);
    all->bands[band].busy = false;
    all->busy_count--;
    worker->next_band = band + 1;
  }
}

static int work(void *argument) {
  Worker *worker = argument;
  Workers *all = worker->all;
  monitor_enter(all->monitor);
  while (!all->stopping) {
    int seen = all->news;
    draw_waiting_bands(worker);
    monitor_leave(all->monitor);
    double deadline = clock_seconds() + PATIENCE;
    while (all->news == seen && clock_seconds() < deadline) thread_yield();
    monitor_enter(all->monitor);
    all->sleeping_count++;
    while (all->news == seen) monitor_wait(all->monitor);
    all->sleeping_count--;
  }
  monitor_leave(all->monitor);
  return 0;
}

/* A thread that cannot start leaves its share to the others. */
static void start_threads(Workers *all) {
  all->started = true;
  for (int i = 1; i < all->thread_count; i++) {
    Worker *worker = &all->threads[i];
    *worker = (Worker){.all = all, .cells = calloc(1, sizeof(Cells))};
    if (worker->cells) worker->thread = thread_start("tela draw", work, worker);
  }
}

Workers *workers_create(const Kernels *kernels, int threads) {
  Workers *all = calloc(1, sizeof *all + threads * sizeof(Worker));
  if (!all) return NULL;
  all->kernels = kernels;
  all->thread_count = threads;
  all->threads[0] = (Worker){.all = all, .cells = calloc(1, sizeof(Cells))};
  all->monitor = monitor_create();
  if (all->monitor && all->threads[0].cells) return all;
  monitor_destroy(all->monitor);
  free(all->threads[0].cells);
  free(all);
  return NULL;
}

void workers_destroy(Workers *all) {
  monitor_enter(all->monitor);
  all->stopping = true;
  all->news++;
  monitor_wake_all(all->monitor);
  monitor_leave(all->monitor);
  for (int i = 0; i < all->thread_count; i++) {
    thread_join(all->threads[i].thread);
    free(all->threads[i].cells);
  }
  monitor_destroy(all->monitor);
  free(all);
}

void workers_draw_here(Workers *all, const Batch *batch, Surface *surface) {
  for (int band = 0; band < bands_of(surface); band++)
    all->kernels->draw_band(batch, surface, band, all->threads[0].cells);
}

bool workers_enqueue(Workers *all, Batch *batch, Surface *surface) {
  if (!all->started) start_threads(all);
  monitor_enter(all->monitor);
  all->surface = surface;
  all->band_count = bands_of(surface);
  all->queue[all->queued_count++] = batch;
  all->queued_memory += batch->arena_size + batch->retained_size;
  bool has_room = all->queued_count < QUEUE_CAPACITY && all->queued_memory < QUEUE_MEMORY;
  bool has_sleepers = all->sleeping_count > 0;
  all->news++;
  monitor_leave(all->monitor);
  if (has_sleepers) monitor_wake_all(all->monitor);
  return has_room;
}

void workers_abandon(Workers *all) {
  monitor_enter(all->monitor);
  all->abandoned_count = all->queued_count;
  monitor_leave(all->monitor);
}

int workers_finish(Workers *all, Batch ***batches) {
  monitor_enter(all->monitor);
  /* A worker looks for more before it lets go of the monitor, so no band is left half drawn. */
  draw_waiting_bands(&all->threads[0]);
  while (all->busy_count > 0) {
    monitor_leave(all->monitor);
    while (all->busy_count > 0) thread_yield();
    monitor_enter(all->monitor);
  }
  int count = all->queued_count;
  memset(all->bands, 0, all->band_count * sizeof all->bands[0]);
  all->queued_count = all->abandoned_count = all->band_count = 0;
  all->queued_memory = 0;
  monitor_leave(all->monitor);
  *batches = all->queue;
  return count;
}

bool workers_are_hungry(const Workers *all) { return all->busy_count < all->thread_count - 1; }

int workers_thread_count(const Workers *all) { return all->thread_count; }
