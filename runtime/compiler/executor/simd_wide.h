/* Vectors of 64-bit lanes, and rounding. As in base/simd.h, each branch gives the same bits. */
#pragma once
#include "base/maths_wide.h"
#include "base/simd.h"

enum { WIDE_LANES = LANES / 2 };

typedef int64_t Longs VECTOR; /* also a mask: each lane all ones or all zeros */
typedef uint64_t UnsignedLongs VECTOR;
typedef float HalfOfFloats __attribute__((vector_size(2 * LANES)));

INLINE Doubles doubles(double value) { return value - (Doubles){0}; }
INLINE Longs longs(int64_t value) { return value + (Longs){0}; }

INLINE Longs wide_lane_numbers(void) {
#define TWO(i) (i) / 2, (i) / 2 + 1
  return (Longs){EACH_QUAD(TWO)};
#undef TWO
}

INLINE Doubles choose_doubles(Longs mask, Doubles yes, Doubles no) {
  return (Doubles)choose((Ints)mask, (Ints)yes, (Ints)no);
}
INLINE Doubles wide_magnitude(Doubles values) { return (Doubles)((Longs)values & INT64_MAX); }

/* As least and most. */
INLINE Doubles wide_least(Doubles a, Doubles b) {
#ifdef NATIVE
  return NATIVE(min_pd)(a, b);
#else
  return choose_doubles(a < b, a, b);
#endif
}
INLINE Doubles wide_most(Doubles a, Doubles b) {
#ifdef NATIVE
  return NATIVE(max_pd)(a, b);
#else
  return choose_doubles(a > b, a, b);
#endif
}

INLINE unsigned wide_lane_bits(Longs mask) {
#if LANES == 16
  return _mm512_movepi64_mask((__m512i)mask);
#elif defined(NATIVE)
  return (unsigned)NATIVE(movemask_pd)((Doubles)mask);
#elif defined(WASM)
  return WASM(i64x2_bitmask)((v128_t)mask);
#else
  return (mask[0] < 0) | (mask[1] < 0) << 1;
#endif
}
INLINE bool all_wide_lanes(Longs mask) { return wide_lane_bits(mask) == (1U << WIDE_LANES) - 1; }

/* Has its sign set only where 0 <= index < count. AVX2 cannot compare unsigned lanes. */
#define IS_BELOW_COUNT(index, count) (~(index) & ((index) - (count)))

/* A bit for each lane in which `a` and `b` compare so. AVX-512 takes a predicate's number. */
#if LANES == 16
#define COMPARED_BITS(a, operator, b, of_reals, of_integers) \
  _Generic((a), Floats \
           : _mm512_cmp_ps_mask((__m512)(a), (__m512)(b), of_reals), Doubles \
           : _mm512_cmp_pd_mask((__m512d)(a), (__m512d)(b), of_reals), Longs \
           : _mm512_cmp_epi64_mask((__m512i)(a), (__m512i)(b), of_integers), UnsignedLongs \
           : _mm512_cmp_epu64_mask((__m512i)(a), (__m512i)(b), of_integers))
#else
#define COMPARED_BITS(a, operator, b, of_reals, of_integers) \
  (sizeof((a)[0]) == 4 ? lane_bits((Ints)((a) operator(b))) \
                       : wide_lane_bits((Longs)((a) operator(b))))
#endif
#define LESS_BITS(a, b) COMPARED_BITS(a, <, b, _CMP_LT_OQ, _MM_CMPINT_LT)
#define AT_MOST_BITS(a, b) COMPARED_BITS(a, <=, b, _CMP_LE_OQ, _MM_CMPINT_LE)
#define EQUAL_BITS(a, b) COMPARED_BITS(a, ==, b, _CMP_EQ_OQ, _MM_CMPINT_EQ)

/* WIDE_LANES floats, to doubles and back. */
INLINE Doubles load_as_doubles(const float *from) {
  HalfOfFloats values;
  memcpy(&values, from, sizeof values);
#if LANES > 4
  return NATIVE(cvtps_pd)(values);
#else
  return __builtin_convertvector(values, Doubles);
#endif
}

INLINE Doubles gather_as_doubles(const float *from, const uint64_t *indexes) {
#define TWO(i) from[indexes[(i) / 2]], from[indexes[(i) / 2 + 1]]
  HalfOfFloats values = {EACH_QUAD(TWO)};
#undef TWO
  return load_as_doubles((float *)&values);
}

INLINE void store_as_floats(float *to, Doubles values) {
  HalfOfFloats narrow = __builtin_convertvector(values, HalfOfFloats);
  memcpy(to, &narrow, sizeof narrow);
}

/* Each lane comes from `yes` if its bit is set. A lane has `size` bytes. */
INLINE Ints choose_by_bits(uint32_t bits, size_t size, Ints yes, Ints no) {
#if LANES == 16
  return (Ints)(size == 4 ? _mm512_mask_blend_epi32((__mmask16)bits, (__m512i)no, (__m512i)yes)
                          : _mm512_mask_blend_epi64((__mmask8)bits, (__m512i)no, (__m512i)yes));
#else
#define NARROW(i) 1 << (i), 2 << (i), 4 << (i), 8 << (i)
#define WIDE(i) 1 << (i) / 2, 1 << (i) / 2, 2 << (i) / 2, 2 << (i) / 2
  Ints own = size == 4 ? (Ints){EACH_QUAD(NARROW)} : (Ints){EACH_QUAD(WIDE)};
  Ints mask = (ints((int32_t)bits) & own) == own;
#if LANES == 8
  return (Ints)_mm256_blendv_ps((Floats)no, (Floats)yes, (Floats)mask);
#else
  return choose(mask, yes, no);
#endif
#undef NARROW
#undef WIDE
#endif
}

INLINE Doubles wide_square_root(Doubles values) {
#ifdef NATIVE
  return NATIVE(sqrt_pd)(values);
#elif defined(WASM)
  return (Doubles)WASM(f64x2_sqrt)((v128_t)values);
#else
  return (Doubles){sqrt(values[0]), sqrt(values[1])};
#endif
}

/* Without an instruction for it, adding and taking away a large number rounds to the nearest. */
INLINE Floats rounded_down(Floats values) {
#if LANES > 4
  return NATIVE(floor_ps)(values);
#elif defined(WASM)
  return (Floats)WASM(f32x4_floor)((v128_t)values);
#else
  Floats size = magnitude(values);
  Floats nearest = choose_floats(size < 0x1p23F, (size + 0x1p23F) - 0x1p23F, size);
  nearest = (Floats)((Ints)nearest | ((Ints)values & INT32_MIN));
  return nearest - (Floats)((nearest > values) & (Ints)floats(1));
#endif
}

INLINE Doubles wide_rounded_down(Doubles values) {
#if LANES > 4
  return NATIVE(floor_pd)(values);
#elif defined(WASM)
  return (Doubles)WASM(f64x2_floor)((v128_t)values);
#else
  Doubles size = wide_magnitude(values);
  Doubles nearest = choose_doubles(size < 0x1p52, (size + 0x1p52) - 0x1p52, size);
  nearest = (Doubles)((Longs)nearest | ((Longs)values & INT64_MIN));
  return nearest - (Doubles)((nearest > values) & (Longs)doubles(1));
#endif
}

INLINE bool are_small(Longs values) {
  return is_zero((Ints)(((UnsignedLongs)values + (1ULL << 51)) >> 52));
}

/* To the nearest. NaN, and whatever is out of range, gives INT64_MIN. */
INLINE Longs to_longs(Doubles values) {
#if LANES == 16
  return (Longs)_mm512_cvtpd_epi64(values);
#else
  if (all_wide_lanes(wide_magnitude(values) < 0x1p51))
    return (Longs)(values + ROUNDER) - (Longs)doubles(ROUNDER);
  Longs whole = {0};
  for (int i = 0; i < WIDE_LANES; i++)
    whole[i] = fabs(values[i]) < 0x1p63 ? (int64_t)rint(values[i]) : INT64_MIN;
  return whole;
#endif
}

INLINE Doubles to_doubles(Longs values) {
#if LANES < 16
  if (are_small(values)) return (Doubles)(values + (Longs)doubles(ROUNDER)) - ROUNDER;
#endif
  return __builtin_convertvector(values, Doubles);
}
