/* Lua's operators. The three types go by their C names: float, double and long. */
#pragma once
#include "compiler/executor/operands.h"

/* Lua's % for doubles: the exact remainder, with the sign of the divisor. Splitting the divisor
 * (Dekker) keeps both products exact while the quotient is small. */
INLINE Doubles double_modulo(Doubles a, Doubles b) {
  Doubles size = wide_magnitude(a), unit = wide_magnitude(b);
  Doubles times = wide_rounded_down(size / unit), high = (Doubles)((Longs)unit & -(1LL << 27));
  Doubles rest = (size - times * high) - times * (unit - high);
  Longs is_exact = (times < 0x1p25) & (rest >= 0) & (rest < unit) & (size < 0x1p1000);
  rest = (Doubles)((Longs)rest | ((Longs)a & INT64_MIN));
  if (!all_wide_lanes(is_exact))
    for (int i = 0; i < WIDE_LANES; i++) rest[i] = fmod(a[i], b[i]);
  return choose_doubles(((rest > 0) & (b < 0)) | ((rest < 0) & (b > 0)), rest + b, rest);
}

/* The result stays in range even where the quotient has been rounded up to a whole number. */
INLINE Floats float_modulo(Floats a, Floats b) {
  Floats times = rounded_down(a / b);
  Floats rest = a - (Floats)((Ints)(times * b) & (times != 0)); /* `b` may be infinite */
  rest += (Floats)((rest * b < 0) & (Ints)b);
  return (Floats)((Ints)rest & (magnitude(rest) < magnitude(b)));
}

/* Lua's // for integers. Dividing by 0 gives 0. */
INLINE Longs long_quotient(Longs a, Longs b) {
  if (are_small(a) && are_small(b)) {
    Doubles divisor = to_doubles(b);
    return to_longs((Doubles)((Longs)wide_rounded_down(to_doubles(a) / divisor) & (divisor != 0)));
  }
  for (int i = 0; i < WIDE_LANES; i++) {
    if (b[i] == 0 || b[i] == -1) a[i] = (int64_t)((uint64_t)a[i] * (uint64_t)b[i]);
    else a[i] = a[i] / b[i] - (a[i] % b[i] != 0 && (a[i] ^ b[i]) < 0);
  }
  return a;
}

#define REAL_OPERATIONS(type, Vector, least, most, magnitude, square_root, rounded_down) \
  LANEWISE(add_##type, Vector, a + b) \
  LANEWISE(subtract_##type, Vector, a - b) \
  LANEWISE(multiply_##type, Vector, (a * b)) \
  LANEWISE(divide_##type, Vector, a / b) \
  LANEWISE(modulo_##type, Vector, type##_modulo(a, b)) \
  LANEWISE(negate_##type, Vector, -a) \
  LANEWISE(min_##type, Vector, least(b, a)) \
  LANEWISE(max_##type, Vector, most(b, a)) \
  LANEWISE(abs_##type, Vector, magnitude(a)) \
  LANEWISE(sqrt_##type, Vector, square_root(a)) \
  LANEWISE(floor_##type, Vector, rounded_down(a)) \
  COMPARISON(less_##type, Vector, LESS_BITS(a, b)) \
  COMPARISON(at_most_##type, Vector, AT_MOST_BITS(a, b)) \
  COMPARISON(equal_##type, Vector, EQUAL_BITS(a, b))

REAL_OPERATIONS(float, Floats, least, most, magnitude, square_root, rounded_down)
REAL_OPERATIONS(double, Doubles, wide_least, wide_most, wide_magnitude, wide_square_root,
                wide_rounded_down)
LANEWISE(multiply_add_float, Floats, (a * b) + c)
GUARD(within_double, Doubles, wide_magnitude(a) <= b, AT_MOST_BITS(wide_magnitude(a), b))

/* Unsigned, since Lua's integers wrap round. */
LANEWISE(add_long, UnsignedLongs, a + b)
LANEWISE(subtract_long, UnsignedLongs, a - b)
LANEWISE(multiply_long, UnsignedLongs, (a * b))
LANEWISE(divide_long, Longs, long_quotient(a, b))
LANEWISE(and_long, Longs, (a & b))
LANEWISE(or_long, Longs, a | b)
LANEWISE(xor_long, Longs, a ^ b)
COMPARISON(less_long, Longs, LESS_BITS(a, b))
COMPARISON(at_most_long, Longs, AT_MOST_BITS(a, b))
COMPARISON(equal_long, Longs, EQUAL_BITS(a, b))
GUARD(below_long, UnsignedLongs, IS_BELOW_COUNT(a, b), LESS_BITS(a, b))

/* Lua's <<: a negative count shifts right, and 64 or more leaves nothing. */
#define SHIFTED(bits, count) \
  (((bits) << ((count)&63) & -((((count) >> 6) - 1) >> 63)) | \
   ((bits) >> (-(count)&63) & -(((-(count) >> 6) - 1) >> 63)))

LANEWISE(shift_each_long, UnsignedLongs, SHIFTED(a, b))

/* Narrow vectors can only shift all their lanes alike. */
OPERATION(shift_long) {
  if (!IS_SCALAR(2)) return op_shift_each_long(strip, at);
  EACH_CHUNK {
    uint64_t count = *CHUNK(uint64_t, 2);
    EACH_VECTOR(8) CHUNK(UnsignedLongs, 0)[i] = SHIFTED(INPUT(UnsignedLongs, 1), count);
  }
  return at + 1;
}

LANEWISE(double_to_long, Doubles, to_longs(a))
LANEWISE(long_to_double, Longs, to_doubles(a))

OPERATION(float_to_long) {
  EACH_CHUNK EACH_VECTOR(8) {
    CHUNK(Longs, 0)[i] = to_longs(load_as_doubles(CHUNK(float, 1) + i * WIDE_LANES));
  }
  return at + 1;
}

OPERATION(long_to_float) {
  EACH_CHUNK EACH_VECTOR(8) {
    store_as_floats(CHUNK(float, 0) + i * WIDE_LANES, to_doubles(INPUT(Longs, 1)));
  }
  return at + 1;
}
