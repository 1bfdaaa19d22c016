/* The inexact functions of `math`. A shader's are Taylor series in single precision, after a
 * reduction of the argument. Rules and arrays call the very functions that Lua would. */
#pragma once
#include "base/maths_sine.h"
#include "compiler/executor/operands.h"
#include "compiler/lua_maths.h"

/* Adding this to a number within 2^22 of zero leaves the nearest integer in the low bits. */
#define FLOAT_ROUNDER 0x1.8p23F

/* sin(x + turn * pi), by Cody and Waite's reduction to within a right angle of zero. */
INLINE Floats float_sine(Floats x, float turn) {
  Floats rounded = x * (float)(1 / PI) + turn + FLOAT_ROUNDER,
         steps = rounded - FLOAT_ROUNDER - turn;
  Floats r = x - steps * 3.140625F - steps * 9.67502593994140625e-4F - steps * 1.509958e-7F;
  Floats s = r * r;
  Floats series =
      (-1.0F / 6 + s * (1.0F / 120)) +
      s * s * (-1.0F / 5040 + s * (1.0F / 362880) + s * s * (-1.0F / 39916800 + s / 6e9F));
  return (Floats)((Pixels)clamped(r + r * s * series, -1, 1) ^ (Pixels)rounded << 31);
}

/* Exact for whole numbers. What would be too small for a normal float is 0. */
INLINE Floats power_of_two(Floats x) {
  Floats within = clamped(x, -127, 128), rounded = within + FLOAT_ROUNDER;
  Floats r = (within - (rounded - FLOAT_ROUNDER)) * 0.69314718F, s = r * r;
  Floats series = (1 + r) + s * ((0.5F + r * (1.0F / 6)) +
                                 s * (1.0F / 24 + r * (1.0F / 120) + s * (1.0F / 720)));
  return choose_floats(x == x, series * (Floats)(((Pixels)rounded + 127) << 23), x); // NOLINT: NaN
}

/* With x = 2^k m and m near 1, log m = 2 atanh((m - 1) / (m + 1)). Exact for powers of two. */
INLINE Floats logarithm_base_two(Floats x) {
  Ints k = (Ints)((Pixels)x - (Pixels)floats(0.70710678F)) >> 23;
  Floats m = (Floats)((Pixels)x - ((Pixels)k << 23)), r = (m - 1) / (m + 1), s = r * r;
  Floats series = (1 + s * (1.0F / 3)) + s * s * (0.2F + s * (1.0F / 7));
  Floats special = choose_floats(x == 0, floats(-INFINITY), choose_floats(x > 0, x, floats(NAN)));
  return choose_floats((x > 0) & (x < INFINITY), to_floats(k) + r * series * 2.88539008F, special);
}

INLINE Floats power(Floats x, Floats y) {
  Floats size = power_of_two(y * logarithm_base_two(magnitude(x))), half = y * 0.5F;
  Ints is_whole = (rounded_down(x) == x) & (rounded_down(y) == y) & (y > 0);
  size = choose_floats(is_whole, rounded_down(size + 0.5F), size); /* or 9 // 3 ^ 2 might be 0 */
  Floats of_negative = choose_floats(rounded_down(half) == half, size, -size);
  of_negative = choose_floats(rounded_down(y) == y, of_negative, floats(NAN));
  return choose_floats(y == 0, floats(1), choose_floats(x < 0, of_negative, size));
}

/* True of -0 too, but not of NaN, whose sign differs between processors. */
INLINE Ints has_minus_sign(Floats x) { return (x < 0) | ((Ints)x == INT32_MIN); }

/* Mirrors the point into the first eighth of a turn, and measures from the nearer end of that. */
INLINE Floats direction(Floats y, Floats x) {
  Floats low = least(least(magnitude(x), magnitude(y)), floats(0x1p126F));
  Floats high = clamped(most(magnitude(x), magnitude(y)), 0x1p-126F, 0x1p126F);
  Ints is_far = low > high * 0.41421356F;
  Floats r = choose_floats(is_far, low - high, low) / choose_floats(is_far, low + high, high);
  Floats s = r * r, tail = (-1.0F / 7 + s * (1.0F / 9)) + s * s * (-1.0F / 11 + s * (1.0F / 13));
  Floats angle = r + r * s * ((-1.0F / 3 + s * 0.2F) + s * s * tail);
  angle += (Floats)(is_far & (Ints)floats((float)(PI / 4)));
  angle = choose_floats(magnitude(y) > magnitude(x), (float)(PI / 2) - angle, angle);
  angle = choose_floats(has_minus_sign(x), (float)PI - angle, angle);
  angle = choose_floats(has_minus_sign(y), -angle, angle);
  return choose_floats((x == x) & (y == y), angle, floats(NAN)); // NOLINT: NaN
}

LANEWISE(sin_float, Floats, float_sine(a, 0))
LANEWISE(cos_float, Floats, float_sine(a, 0.5F))
LANEWISE(exp2_float, Floats, power_of_two(a))
LANEWISE(log2_float, Floats, logarithm_base_two(a))
LANEWISE(pow_float, Floats, power(a, b))
LANEWISE(atan2_float, Floats, direction(a, b))

/* Calls one of two functions, in just the lanes of the mask, which is the last operand. */
static const Instruction *call_in_lanes(Strip *strip, const Instruction *at,
                                        double (*of_one)(double),
                                        double (*of_two)(double, double)) {
  bool is_scalar = IS_SCALAR(0);
  EACH_CHUNK {
    double *result = CHUNK(double, 0), *a = CHUNK(double, 1), *b = CHUNK(double, 2);
    uint32_t lanes = is_scalar ? 1 : *CHUNK(uint32_t, 3) & strip->lanes[walk.row];
    for (; lanes; lanes &= lanes - 1) {
      int i = __builtin_ctz(lanes);
      result[i] = of_one ? of_one(a[i]) : of_two(a[i], b[i]);
    }
    for (int i = 1; is_scalar && i < CHUNK_LANES; i++) result[i] = result[0];
  }
  return at + 1;
}

/* The commonest two are done a chunk at a time, unless some lane is special: then this
 * gives false. */
static bool sines(Strip *strip, const Instruction *at, uint64_t right_angles) {
  bool are_ordinary = !IS_SCALAR(0) && LANES > 4;
  EACH_CHUNK EACH_VECTOR(8) {
    Doubles size = wide_magnitude(INPUT(Doubles, 1));
    are_ordinary &= all_wide_lanes(size < HUGE_ANGLE);
  }
  if (!are_ordinary) return false;
  EACH_CHUNK {
    double angles[CHUNK_LANES], *results = CHUNK(double, 0);
    memcpy(angles, CHUNK(double, 1), sizeof angles);
#pragma omp simd
    for (int i = 0; i < CHUNK_LANES; i++)
      results[i] = narrow(sine(reduce_ordinary(angles[i]), right_angles));
    EACH_VECTOR(8) {
      Doubles angle = (Doubles)load(angles + i * WIDE_LANES);
      if (!right_angles)
        CHUNK(Doubles, 0)[i] = choose_doubles(angle == 0, angle, INPUT(Doubles, 0));
    }
  }
  return true;
}

/* `detail` is 1 for the interpreter's own function. */
#define FUNCTIONS (at->detail ? interpreter_maths : &own_maths)
#define OF_ONE(name) \
  OPERATION(name##_double) { \
    double (*function)(double) = FUNCTIONS->name; \
    if ((function == maths_sin || function == maths_cos) && \
        sines(strip, at, function == maths_cos)) \
      return at + 1; \
    return call_in_lanes(strip, at, function, NULL); \
  }
#define OF_TWO(name) \
  OPERATION(name##_double) { return call_in_lanes(strip, at, NULL, FUNCTIONS->name); }

MATHS_OF_ONE(OF_ONE)
MATHS_OF_TWO(OF_TWO)
