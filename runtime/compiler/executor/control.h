/* Masks, and what they steer: selecting, skipping, repeating and giving up. */
#pragma once
#include "compiler/executor/operands.h"

#define MASK_OPERATION(name, result) \
  OPERATION(name##_mask) { \
    MASK(0) = (result); \
    return at + 1; \
  }

MASK_OPERATION(and, MASK(1) & MASK(2))
MASK_OPERATION(or, MASK(1) | MASK(2))
MASK_OPERATION(and_not, MASK(1) & ~MASK(2))
MASK_OPERATION(copy, MASK(1))
MASK_OPERATION(in_use, IN_USE)
MASK_OPERATION(argument, (ARGUMENT->integer ? ~0U : 0) + (Mask){0})

LANEWISE(copy_narrow, Ints, a)
LANEWISE(copy_wide, Longs, a)

/* If the result takes the place of one side, the chunks that are all of that side are done. */
INLINE const Instruction *select_lanes(Strip *strip, const Instruction *at, int size) {
  Walk walk = walk_start(strip, at, IS_ONE_CHUNK(0));
  Mask changing = walk.chunk[0] == walk.chunk[2]   ? ~MASK(1)
                  : walk.chunk[0] == walk.chunk[3] ? MASK(1)
                                                   : ~(Mask){0};
  for (unsigned chunks = chunks_with_lanes(&changing) & ((1U << walk.rows) - 1); chunks;
       chunks &= chunks - 1) {
    int row = __builtin_ctz(chunks);
    uint32_t bits = CHUNK(uint32_t, 1)[row];
    Ints *to = (Ints *)(walk.chunk[0] + row * walk.step[0]);
    const Ints *yes = (Ints *)(walk.chunk[2] + row * walk.step[2]),
               *no = (Ints *)(walk.chunk[3] + row * walk.step[3]);
    EACH_VECTOR(size) to[i] = choose_by_bits(bits >> i * 4 * LANES / size, size, yes[i], no[i]);
  }
  return at + 1;
}

OPERATION(select_narrow) { return select_lanes(strip, at, 4); }
OPERATION(select_wide) { return select_lanes(strip, at, 8); }

INLINE bool has_any(const Mask *mask) { return chunks_with_lanes(mask) != 0; }

/* Jumps over a side of a branch that no lane takes. */
OPERATION(skip) {
  Mask taking = MASK(0) & IN_USE;
  if (has_any(&taking)) return at + 1;
  __asm__ volatile(""); /* keeps this a branch, which the processor can run ahead of */
  return at + at->detail;
}

/* Ends a loop's body: goes back while any lane is still in it. */
OPERATION(repeat) {
  if (!has_any(&MASK(0))) return at + 1;
  if (--strip->turns_left > 0) return at + at->detail;
  strip->result = (StripResult)at->operands[1].offset;
  return NULL;
}

/* In a lane that fails, Lua would raise an error, or only Lua can compute the result. A shader
 * cannot call Lua, so its `detail` is a message. */
INLINE const Instruction *require_lanes(Strip *strip, const Instruction *at, const Mask *good) {
  Mask failing = MASK(0) & ~*good & IN_USE;
  if (!has_any(&failing)) return at + 1;
  strip->result = at->detail ? (StripResult)at->detail : STRIP_NEEDS_LUA;
  return NULL;
}

/* Each lane of the first mask must be in the second. */
OPERATION(require) { return require_lanes(strip, at, &MASK(1)); }

OPERATION(stop) { return NULL; }
