#include "raster/workers.h"

#include <stdatomic.h>
#include <string.h>

#include "os/os.h"
#include "os/thread.h"

enum { QUEUE_CAPACITY = 128, QUEUE_MEMORY = 64 << 20, MOST_FETCHED = 256 << 10 };

/* Waking a sleeping thread costs more than a small frame, so an idle one spins this long. */
static const double SPIN_SECONDS = 200e-6;

typedef struct {
  Workers *all;
  Thread *thread;
  atomic_bool has_run;
  int thread_number;
  Cells *cells;
  int next_band;
  uint64_t last_fetched; /* a batch's serial */
} Worker;

struct Workers {
  const Kernels *kernels;
  Monitor *monitor;
  atomic_int signal_count; /* changes when there is new work, or it is time to stop */
  atomic_int busy_count;   /* bands being drawn now */
  bool started;

  /* Guarded by the monitor. */
  bool stopping, is_finishing;
  double workers_share; /* of the bands: a moving average of what they have drawn */
  int sleeping_count;
  Surface *surface;
  Batch *queue[QUEUE_CAPACITY];
  int queued_count, abandoned_count, band_count;
  size_t queued_memory;
  struct {
    int drawn_count;
    bool busy;
  } bands[MOST_BANDS];
  struct {
    Task *task;
    void *context;
    int first, end; /* the parts that nobody has taken */
  } shared;
  atomic_int parts_left;

  int thread_count;
  Worker threads[]; /* the first stands for the calling thread */
};

static int bands_of(const Surface *surface) {
  return (surface->height + BAND_HEIGHT - 1) / BAND_HEIGHT;
}

static bool is_waiting(const Workers *all, int band) {
  return !all->bands[band].busy && all->bands[band].drawn_count < all->queued_count;
}

/* Moving a band to another core's cache can cost as much as drawing it. So while the caller
 * records, the workers keep to the upper bands, and at the finish they and the caller meet from
 * either end. */
static int find_waiting_band(const Worker *worker) {
  const Workers *all = worker->all;
  int count =
      all->is_finishing ? all->band_count : ceil_to_int(all->workers_share * all->band_count);
  for (int i = 0; i < count; i++) {
    int band = worker == all->threads ? count - 1 - i
               : all->is_finishing    ? i
                                      : (worker->next_band + i) % count;
    if (is_waiting(all, band)) return band;
  }
  return -1;
}

static void prefetch(const void *start, size_t size) {
  for (size_t at = 0; at < size; at += CACHE_LINE)
    __builtin_prefetch((const char *)start + at, 0, 2);
}

/* A new batch is in the recording core's cache. One sweep brings it over far sooner than the
 * scattered reads of each band would. */
static void prefetch_if_new(Worker *worker, const Batch *batch) {
  if (worker == worker->all->threads || batch->serial <= worker->last_fetched) return;
  worker->last_fetched = batch->serial;
  prefetch(batch->tops, batch->count * sizeof batch->tops[0]);
  prefetch(batch->bottoms, batch->count * sizeof batch->bottoms[0]);
  prefetch(batch->commands, batch->count * sizeof(Command));
  if (batch->arena_used <= MOST_FETCHED) prefetch(batch->arena, batch->arena_used);
}

/* Enters and leaves with the monitor held. */
static void draw_waiting_bands(Worker *worker) {
  Workers *all = worker->all;
  for (int band; (band = find_waiting_band(worker)) >= 0;) {
    int first = max_int(all->bands[band].drawn_count, all->abandoned_count);
    int end = all->bands[band].drawn_count = all->queued_count;
    Surface *surface = all->surface;
    all->bands[band].busy = true;
    all->busy_count++;
    monitor_leave(all->monitor);
    for (int i = first; i < end; i++) {
      prefetch_if_new(worker, all->queue[i]);
      all->kernels->draw_band(all->queue[i], surface, band, worker->cells);
    }
    monitor_enter(all->monitor);
    all->bands[band].busy = false;
    all->busy_count--;
    worker->next_band = band + 1;
  }
}

/* Likewise. As with bands, the caller and the workers meet from either end. */
static void run_shared_parts(Worker *worker) {
  Workers *all = worker->all;
  while (all->shared.first < all->shared.end) {
    bool is_from_end = worker != all->threads;
    int part = is_from_end ? --all->shared.end : all->shared.first++;
    monitor_leave(all->monitor);
    all->shared.task(all->shared.context, part, cache_aligned(worker->cells->shader_scratch));
    all->parts_left--;
    monitor_enter(all->monitor);
  }
}

static int work(void *argument) {
  Worker *worker = argument;
  Workers *all = worker->all;
  worker->thread_number = thread_number();
  worker->has_run = true;
  monitor_enter(all->monitor);
  while (!all->stopping) {
    int seen = all->signal_count;
    draw_waiting_bands(worker);
    run_shared_parts(worker);
    monitor_leave(all->monitor);
    double deadline = clock_seconds() + SPIN_SECONDS;
    while (all->signal_count == seen && clock_seconds() < deadline) thread_yield();
    monitor_enter(all->monitor);
    all->sleeping_count++;
    while (all->signal_count == seen) monitor_wait(all->monitor);
    all->sleeping_count--;
  }
  monitor_leave(all->monitor);
  return 0;
}

/* A thread that cannot start leaves its share to the others. One that does may be put behind the
 * caller on its processor, and would stay there for as long as it does not sleep. */
static void start_threads(Workers *all) {
  all->started = true;
  for (int i = 1; i < all->thread_count; i++) {
    Worker *worker = &all->threads[i];
    *worker = (Worker){.all = all, .cells = cells_create()};
    if (worker->cells) worker->thread = thread_start("tela draw", work, worker);
    while (worker->thread && !worker->has_run) thread_yield();
    thread_keep_apart(worker->thread_number);
  }
}

static void wake_sleepers(Workers *all) {
  for (int i = 1; i < all->thread_count; i++) thread_keep_apart(all->threads[i].thread_number);
  monitor_wake_all(all->monitor);
}

Workers *workers_create(const Kernels *kernels, int threads) {
  Workers *all = calloc(1, sizeof *all + threads * sizeof(Worker));
  if (!all) return NULL;
  all->kernels = kernels;
  all->thread_count = threads;
  all->workers_share = 1 - 0.7 / threads;
  all->threads[0] = (Worker){.all = all, .cells = cells_create()};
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
  all->signal_count++;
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
  int top = surface->height, bottom = 0;
  for (int i = 0; i < batch->count; i++) {
    top = min_int(top, batch->tops[i]);
    bottom = max_int(bottom, batch->bottoms[i]);
  }
  for (int band = top / BAND_HEIGHT; band * BAND_HEIGHT < bottom; band++)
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
  all->signal_count++;
  monitor_leave(all->monitor);
  if (has_sleepers) wake_sleepers(all);
  return has_room;
}

void workers_abandon(Workers *all) {
  monitor_enter(all->monitor);
  all->abandoned_count = all->queued_count;
  monitor_leave(all->monitor);
}

int workers_finish(Workers *all, Batch ***batches) {
  monitor_enter(all->monitor);
  all->is_finishing = true;
  all->signal_count++;
  if (all->sleeping_count > 0) wake_sleepers(all);
  Worker *caller = &all->threads[0];
  caller->next_band = all->band_count + 1;
  draw_waiting_bands(caller);
  all->workers_share += ((caller->next_band - 1.0) / all->band_count - all->workers_share) / 2;
  /* A worker looks for more before it lets go of the monitor, so no band is left half drawn. */
  while (all->busy_count > 0) {
    monitor_leave(all->monitor);
    while (all->busy_count > 0) thread_yield();
    monitor_enter(all->monitor);
  }
  int count = all->queued_count;
  memset(all->bands, 0, all->band_count * sizeof all->bands[0]);
  all->queued_count = all->abandoned_count = all->band_count = 0;
  all->queued_memory = 0;
  all->is_finishing = false;
  monitor_leave(all->monitor);
  *batches = all->queue;
  return count;
}

void workers_share(Workers *all, Task *task, void *context, int count) {
  if (count > 1 && !all->started) start_threads(all);
  monitor_enter(all->monitor);
  all->shared.task = task;
  all->shared.context = context;
  all->shared.first = 0;
  all->parts_left = all->shared.end = count;
  if (count > 1) all->signal_count++;
  if (count > 1 && all->sleeping_count > 0) wake_sleepers(all);
  run_shared_parts(&all->threads[0]);
  monitor_leave(all->monitor);
  while (all->parts_left > 0) thread_yield();
}

bool workers_are_idle(const Workers *all) { return all->busy_count < all->thread_count - 1; }
