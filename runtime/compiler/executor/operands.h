/* How an operation walks through its registers: a chunk at a time, and in that, a vector at
 * a time. */
#pragma once
#include "compiler/executor/simd_wide.h"
#include "compiler/program.h"

#define OPERATION(name) static const Instruction *op_##name(Strip *strip, const Instruction *at)

/* The present chunk of each operand. The compiler drops those that an operation does not use. */
typedef struct {
  uint8_t *chunk[MOST_OPERANDS];
  ptrdiff_t step[MOST_OPERANDS];
  int row, rows;
} Walk;

INLINE Walk walk_start(const Strip *strip, const Instruction *at, bool is_one_chunk) {
  Walk walk = {.rows = is_one_chunk ? 1 : strip->chunks};
#pragma GCC unroll 8
  for (int i = 0; i < MOST_OPERANDS; i++) {
    walk.chunk[i] = strip->registers + at->operands[i].offset;
    walk.step[i] = at->operands[i].step;
  }
  return walk;
}

INLINE void walk_on(Walk *walk) {
#pragma GCC unroll 8
  for (int i = 0; i < MOST_OPERANDS; i++) walk->chunk[i] += walk->step[i];
  walk->row++;
}

#define ARGUMENT (&strip->program->arguments[at->detail])
#define SCALAR(Type, operand) (*(Type *)(strip->registers + at->operands[operand].offset))
#define IS_SCALAR(operand) (at->operands[operand].is_scalar)
#define IS_ONE_CHUNK(operand) (at->operands[operand].step == 0)
#define WALK(is_one_chunk) \
  for (Walk walk = walk_start(strip, at, is_one_chunk); walk.row < walk.rows; walk_on(&walk))
#define EACH_CHUNK WALK(IS_ONE_CHUNK(0))
#define CHUNK(Type, operand) ((Type *)walk.chunk[operand])

/* `i` counts the vectors of a chunk, whose lanes have `size` bytes. */
#define EACH_VECTOR(size) \
  _Pragma("GCC unroll 8") for (int i = 0; i < (int)(size)*CHUNK_LANES / (4 * LANES); i++)

#define LANE_SIZE(Vector) sizeof((Vector){0}[0])

/* An operation whose result in each lane is an expression of that lane's a, b and c. */
#define LANEWISE(name, Vector, result) \
  OPERATION(name) { \
    EACH_CHUNK EACH_VECTOR(LANE_SIZE(Vector)) { \
      __attribute__((unused)) Vector a = INPUT(Vector, 1), b = INPUT(Vector, 2), \
                                     c = INPUT(Vector, 3); \
      CHUNK(Vector, 0)[i] = (Vector)(result); \
    } \
    return at + 1; \
  }
#define INPUT(Vector, operand) ((Vector)load(CHUNK(Vector, operand) + i))

/* A mask has all its words, even if it is a scalar, so that one instruction can combine two. */
typedef uint32_t Mask __attribute__((vector_size(4 * STRIP_CHUNKS), aligned(4), may_alias));
#define MASK(operand) SCALAR(Mask, operand)
#define CHUNK_NUMBERS ((Mask){0, 1, 2, 3, 4, 5, 6, 7})
#define IN_USE (*(const Mask *)strip->lanes)

/* A bit for each chunk. */
INLINE unsigned chunks_with_lanes(const Mask *mask) {
#if LANES == 16
  return _mm256_test_epi32_mask((__m256i)*mask, (__m256i)*mask);
#else
  unsigned empty = 0;
  for (int i = 0; i < STRIP_CHUNKS; i += LANES)
    empty |= lane_bits(load((const uint32_t *)mask + i) == 0) << i;
  return empty ^ ((1U << STRIP_CHUNKS) - 1);
#endif
}

/* Likewise, for one that gives a mask. That is stored whole, as it will be loaded, since a load
 * that spans several recent stores has to wait for them. */
#define COMPARISON(name, Vector, bits_of_vector) \
  OPERATION(name) { \
    Mask mask = {0}; \
    if (IS_SCALAR(0)) { \
      Vector a = SCALAR(Vector, 1), b = SCALAR(Vector, 2); \
      MASK(0) = mask - ((uint32_t)(bits_of_vector)&1); \
      return at + 1; \
    } \
    WALK(false) { \
      uint32_t bits = 0; \
      EACH_VECTOR(LANE_SIZE(Vector)) { \
        Vector a = INPUT(Vector, 1), b = INPUT(Vector, 2); \
        bits |= (uint32_t)(bits_of_vector) << i * sizeof(Vector) / LANE_SIZE(Vector); \
      } \
      mask |= bits & (Mask)(CHUNK_NUMBERS == (uint32_t)walk.row); \
    } \
    MASK(0) = mask; \
    return at + 1; \
  }

/* A comparison of wide lanes that nearly always holds in all, which is quicker to see. `holds` need
 * only have the sign right. */
#define GUARD(name, Vector, holds, bits_of_vector) \
  COMPARISON(each_##name, Vector, bits_of_vector) \
  OPERATION(name) { \
    if (IS_SCALAR(0)) return op_each_##name(strip, at); \
    Longs all = longs(-1); \
    WALK(false) EACH_VECTOR(8) { \
      Vector a = INPUT(Vector, 1), b = INPUT(Vector, 2); \
      all &= (Longs)(holds); \
    } \
    if (!all_wide_lanes(all)) return op_each_##name(strip, at); \
    MASK(0) = ~(Mask){0}; \
    return at + 1; \
  }
