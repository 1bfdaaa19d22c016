#include "compiler/items.h"

#include <stdatomic.h>
#include <string.h>

#include "raster/workers.h"

enum { STRIPS_PER_PART = 16, FEWEST_STRIPS = 8 /* that are worth another thread */ };

typedef struct {
  const Program *program;
  const TypedArray *outputs;
  StripResult *results;
  int strips_per_part;
  atomic_int end; /* no strip from here on need be run */
} Job;

static void compute_part(void *context, int part, uint8_t *scratch) {
  Job *job = context;
  Strip strip = {job->program, scratch, .outputs = job->outputs};
  strip_prepare(&strip);
  for (int i = part * job->strips_per_part; i < (part + 1) * job->strips_per_part && i < job->end;
       i++) {
    int first = i * STRIP_LANES;
    strip_set_range(&strip, first, min_int(job->outputs->length - first, STRIP_LANES));
    job->results[i] = strip_run(&strip);
    for (int end = job->end; job->results[i] > STRIP_DONE && i < end;)
      if (atomic_compare_exchange_weak(&job->end, &end, i)) break;
  }
}

void items_compute(Raster *raster, const Program *program, const TypedArray *outputs,
                   StripResult *results) {
  int strips = strip_count(outputs->length), half = max_int((strips + 1) / 2, FEWEST_STRIPS);
  int each = program->most_turns ? 1 : min_int(half, STRIPS_PER_PART);
  Job job = {program, outputs, results, each, strips};
  workers_share(raster->workers, compute_part, &job, (strips + each - 1) / each);
}

enum { ITEMS_PER_COPY = 2 * STRIPS_PER_PART * STRIP_LANES };

static void copy_part(void *context, int part, uint8_t *scratch) {
  const TypedArray *to = context, *from = to + 1;
  int first = part * ITEMS_PER_COPY, count = min_int(to->length - first, ITEMS_PER_COPY);
  memcpy(typed_array_at(*to, first), typed_array_at(*from, first), count * item_size(to->type));
}

void items_copy(Raster *raster, TypedArray to, TypedArray from) {
  TypedArray both[] = {to, from};
  workers_share(raster->workers, copy_part, both,
                (to.length + ITEMS_PER_COPY - 1) / ITEMS_PER_COPY);
}
