/* A run of arithmetic on doubles, such as (a[i - 1] + a[i + 1] - b) * c, as one operation. The
 * value stays in the processor's registers from step to step, and arrays are read where they lie.
 */
#pragma once
#include "compiler/executor/operands.h"

/* As lua/compiler/fuse.lua has them. The last two have the value on the right of the operator. */
enum { TAKE, ADD, SUBTRACT, MULTIPLY, DIVIDE, LEAST, MOST, SUBTRACT_FROM, DIVIDE_INTO, STEP_KINDS };
enum { MOST_STEPS = 8, HELD_VECTORS = LANES == 16 ? 4 : 8, HELD_LANES = HELD_VECTORS * WIDE_LANES };

typedef struct {
  const uint8_t *terms; /* for the first chunk */
  int chunk_bytes;
  int kind; /* plus STEP_KINDS if the terms are floats */
} Step;

/* For a strip that reaches past an end of the array, where the items count as 0. */
RARE static const uint8_t *padded_items(TypedArray array, int64_t first, int count, uint8_t *room) {
  int64_t from = MAX(first, 0), end = MIN(first + count, array.length);
  size_t size = item_size(array.type);
  memset(room, 0, count * size);
  if (from < end)
    memcpy(room + (from - first) * size, typed_array_at(array, (int)from), (end - from) * size);
  return room;
}

/* Its operand is the terms; or if it has an array, what to add to the index of each lane. */
INLINE Step read_step(const Strip *strip, const Instruction *at, uint8_t *room) {
  if (at->detail < 0)
    return (Step){strip->registers + at->operands[0].offset, at->operands[0].step, at->operation};
  const TypedArray *array = &ARGUMENT->array;
  int64_t first = strip->first + SCALAR(int64_t, 0);
  int count = strip->chunks * CHUNK_LANES, size = array->type == ITEM_FLOAT32 ? 4 : 8;
  bool is_inside = first >= 0 && first + count <= array->length;
  return (Step){is_inside ? (uint8_t *)array->items + first * size
                          : padded_items(*array, first, count, room),
                CHUNK_LANES * size, at->operation + (size == 4 ? STEP_KINDS : 0)};
}

#define EACH_HELD _Pragma("GCC unroll 8") for (int i = 0; i < HELD_VECTORS; i++)
#define STEP_WITH(kind, terms, result) \
  case kind: \
    EACH_HELD { \
      Doubles term = terms; \
      values[i] = result; \
    } \
    break;
#define DOUBLE_TERM (Doubles) load((double *)terms + lane + i * WIDE_LANES)
#define FLOAT_TERM load_as_doubles((float *)terms + lane + i * WIDE_LANES)
#define STEP(kind, result) \
  STEP_WITH(kind, DOUBLE_TERM, result) STEP_WITH((kind) + STEP_KINDS, FLOAT_TERM, result)

/* Takes a mask, and passes over the chunks that have none of its lanes. `detail` counts the
 * instructions after it, which are its steps. */
OPERATION(chain_double) {
  Doubles padded[MOST_STEPS][STRIP_LANES / WIDE_LANES];
  Step steps[MOST_STEPS], *end = steps + at->detail;
  steps[0] = read_step(strip, at + 1, (uint8_t *)padded[0]);
  for (int i = 1; i < at->detail; i++)
    steps[i] = read_step(strip, at + 1 + i, (uint8_t *)padded[i]);
  double *results = &SCALAR(double, 0);
  Mask wanted = MASK(1) & IN_USE;
  for (unsigned chunks = chunks_with_lanes(&wanted); chunks; chunks &= chunks - 1) {
    ptrdiff_t chunk = __builtin_ctz(chunks);
    for (int lane = 0; lane < CHUNK_LANES; lane += HELD_LANES) {
      Doubles values[HELD_VECTORS];
      const uint8_t *terms = steps->terms + chunk * steps->chunk_bytes;
      if (steps->kind == TAKE) EACH_HELD values[i] = DOUBLE_TERM;
      else EACH_HELD values[i] = FLOAT_TERM;
      for (const Step *step = steps + 1; step < end; step++) {
        terms = step->terms + chunk * step->chunk_bytes;
        switch (step->kind) {
          STEP(ADD, values[i] + term)
          STEP(SUBTRACT, values[i] - term)
          STEP(MULTIPLY, values[i] * term)
          STEP(DIVIDE, values[i] / term)
          STEP(LEAST, wide_least(term, values[i]))
          STEP(MOST, wide_most(term, values[i]))
          STEP(SUBTRACT_FROM, term - values[i])
          STEP(DIVIDE_INTO, term / values[i])
        default: __builtin_unreachable();
        }
      }
      EACH_HELD((Doubles *)(results + chunk * CHUNK_LANES + lane))[i] = values[i];
    }
  }
  return at + 1 + at->detail;
}
