/* Vectors of LANES pixels, and the few operations that the compiler's vector types lack. Here and
 * wherever else an instruction set has a branch of its own, each branch gives the same bits. */
#pragma once
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/inlining.h"

#if !defined(X86_INTRINSICS)
#define LANES 4
#elif defined(__AVX512BW__)
#define LANES 16
#define NATIVE(name) _mm512_##name
#define NATIVE_INTS __m512i
#elif defined(__AVX2__)
#define LANES 8
#define NATIVE(name) _mm256_##name
#define NATIVE_INTS __m256i
#else
#define LANES 4
#define NATIVE(name) _mm_##name
#define NATIVE_INTS __m128i
#endif

#ifdef NATIVE
#include <immintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define WASM(name) wasm_##name
#endif

#define VECTOR __attribute__((vector_size(4 * LANES)))

typedef uint32_t Pixels VECTOR;
typedef int32_t Ints VECTOR; /* also a mask: each lane all ones or all zeros */
typedef float Floats VECTOR;
typedef double Doubles VECTOR;
typedef uint16_t Halves VECTOR;
typedef int16_t SignedHalves VECTOR;
typedef uint8_t Octets VECTOR;
typedef uint64_t PixelPairs VECTOR;
typedef uint8_t LaneBytes __attribute__((vector_size(LANES)));

INLINE Pixels load(const void *from) {
  Pixels pixels;
  memcpy(&pixels, from, sizeof pixels);
  return pixels;
}
INLINE void store(void *to, Pixels pixels) { memcpy(to, &pixels, sizeof pixels); }

INLINE Ints ints(int32_t value) { return value + (Ints){0}; }
INLINE Pixels pixels_of(uint32_t value) { return value + (Pixels){0}; }
INLINE Floats floats(float value) { return value - (Floats){0}; }
INLINE Floats to_floats(Ints values) { return __builtin_convertvector(values, Floats); }

#define FOUR_TIMES(value) value, value, value, value
#if LANES == 16
#define EACH_QUAD(item) item(0), item(4), item(8), item(12)
#define EVERY_LANE(value) FOUR_TIMES(value), FOUR_TIMES(value), FOUR_TIMES(value), FOUR_TIMES(value)
#elif LANES == 8
#define EACH_QUAD(item) item(0), item(4)
#define EVERY_LANE(value) FOUR_TIMES(value), FOUR_TIMES(value)
#else
#define EACH_QUAD(item) item(0)
#define EVERY_LANE(value) FOUR_TIMES(value)
#endif

/* For the constants of inner loops. V8 builds a literal vector anew at each use, in three steps. A
 * weak one, whose value the compiler may not assume, is loaded once instead. */
#ifdef WASM
#define CONSTANT __attribute__((weak)) const
#else
#define CONSTANT static const
#endif
#define EVERY_HALF(value) EVERY_LANE(value), EVERY_LANE(value)
#define FOUR_FROM(i) (i), (i) + 1, (i) + 2, (i) + 3
CONSTANT Ints LANE_NUMBERS = {EACH_QUAD(FOUR_FROM)};
CONSTANT Floats LANE_PLACES = {EACH_QUAD(FOUR_FROM)};
CONSTANT Floats ONE = {EVERY_LANE(1)}, ONE_HALF = {EVERY_LANE(0.5F)};
CONSTANT Floats ROUNDING_SHIFT = {EVERY_LANE(0x1.8p23F)};
CONSTANT Halves LOW_BYTE = {EVERY_HALF(0xff)}, HIGH_BYTE = {EVERY_HALF(0xff00)};
CONSTANT Halves MIX_ROUNDING = {EVERY_HALF(64)};

INLINE Ints lane_numbers(void) { return LANE_NUMBERS; }
INLINE Ints first_lanes(int count) { return lane_numbers() < count; }

/* first, first + 1, first + 2, ... */
INLINE Floats counting_from(int first) { return to_floats(lane_numbers() + first); }

INLINE Ints choose(Ints mask, Ints yes, Ints no) { return (yes & mask) | (no & ~mask); }
INLINE Floats choose_floats(Ints mask, Floats yes, Floats no) {
  return (Floats)choose(mask, (Ints)yes, (Ints)no);
}
INLINE Floats magnitude(Floats values) { return (Floats)((Ints)values & INT32_MAX); }

/* NaN, and whatever is out of range, gives INT32_MIN as on x86. ARM and the web would saturate. */
INLINE Ints truncated(Floats values) {
#ifndef NATIVE
  values = choose_floats(magnitude(values) < 0x1p31F, values, floats(-0x1p31F));
#endif
  return __builtin_convertvector(values, Ints);
}

/* To the nearest, and a tie to even, for values within 2^22 of zero. */
INLINE Ints rounded(Floats values) {
#ifdef NATIVE
  return (Ints)NATIVE(cvtps_epi32)(values);
#else
  /* The sum has a whole number in its low bits. The web's own conversion is eight steps on x86. */
  return (Ints)((Pixels)(values + ROUNDING_SHIFT) - (Pixels)ROUNDING_SHIFT);
#endif
}

/* A quicker `truncated`, for values within 2^22 of zero. */
INLINE Ints truncated_small(Floats values) {
#ifdef WASM
  return rounded((Floats)WASM(f32x4_trunc)((v128_t)values));
#else
  return __builtin_convertvector(values, Ints);
#endif
}

INLINE Ints floored(Floats values) {
  Ints whole = truncated(values);
  return whole + (to_floats(whole) > values);
}

/* These two give `b` if either is NaN. */
INLINE Floats least(Floats a, Floats b) {
#ifdef NATIVE
  return NATIVE(min_ps)(a, b);
#elif defined(WASM)
  return (Floats)WASM(f32x4_pmin)((v128_t)b, (v128_t)a);
#else
  return choose_floats(a < b, a, b);
#endif
}
INLINE Floats most(Floats a, Floats b) {
#ifdef NATIVE
  return NATIVE(max_ps)(a, b);
#elif defined(WASM)
  return (Floats)WASM(f32x4_pmax)((v128_t)b, (v128_t)a);
#else
  return choose_floats(a > b, a, b);
#endif
}

/* NaN becomes `low`. */
INLINE Floats clamped(Floats values, float low, float high) {
  return least(most(values, floats(low)), floats(high));
}

/* Clamps to between 0 and 1. */
INLINE Floats saturated(Floats values) { return least(most(values, floats(0)), ONE); }

/* For values from 0 to 32767. */
INLINE Ints least_ints(Ints a, Ints b) {
#ifdef NATIVE
  return (Ints)NATIVE(min_epi16)((NATIVE_INTS)a, (NATIVE_INTS)b);
#elif defined(WASM)
  return WASM(i32x4_min)(a, b);
#else
  return choose(a < b, a, b);
#endif
}

/* For values from 0 to 32767. SSE2 takes five steps to multiply any others. */
INLINE Ints small_product(Ints a, Ints b) {
#ifdef NATIVE
  return (Ints)NATIVE(madd_epi16)((NATIVE_INTS)a, (NATIVE_INTS)b);
#else
  return a * b;
#endif
}

INLINE Ints absolute(Ints values) {
#if LANES > 4
  return (Ints)NATIVE(abs_epi32)((NATIVE_INTS)values);
#elif defined(WASM)
  return WASM(i32x4_abs)(values);
#else
  return (Ints)((Pixels)(values ^ (values >> 31)) - (Pixels)(values >> 31));
#endif
}

INLINE Floats square_root(Floats values) {
#ifdef NATIVE
  return NATIVE(sqrt_ps)(values);
#elif defined(WASM)
  return (Floats)WASM(f32x4_sqrt)((v128_t)values);
#else
  for (int i = 0; i < LANES; i++) values[i] = sqrtf(values[i]);
  return values;
#endif
}

/* The sign bit of each lane, whether or not the rest of it agrees. */
INLINE unsigned lane_bits(Ints mask) {
#if LANES == 16
  return _mm512_movepi32_mask((__m512i)mask);
#elif defined(NATIVE)
  return (unsigned)NATIVE(movemask_ps)((Floats)mask);
#elif defined(WASM)
  return WASM(i32x4_bitmask)(mask);
#else
  Ints bits = mask >> 31 & (Ints){1, 2, 4, 8};
  return bits[0] | bits[1] | bits[2] | bits[3];
#endif
}
INLINE bool any_lane(Ints mask) { return lane_bits(mask) != 0; }
INLINE bool all_lanes(Ints mask) { return lane_bits(mask) == (1U << LANES) - 1; }

INLINE bool is_zero(Ints values) {
#if LANES == 16
  return _mm512_test_epi32_mask((__m512i)values, (__m512i)values) == 0;
#elif defined(WASM)
  return !WASM(v128_any_true)(values);
#else
  return all_lanes(values == 0);
#endif
}

INLINE Ints load_bytes(const uint8_t *from) {
#if LANES == 16
  return (Ints)_mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)from));
#elif LANES == 8
  return (Ints)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)from));
#elif defined(NATIVE)
  int32_t four;
  memcpy(&four, from, sizeof four);
  __m128i zero = _mm_setzero_si128();
  return (Ints)_mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128(four), zero), zero);
#elif defined(WASM)
  return WASM(u32x4_extend_low_u16x8)(WASM(u16x8_extend_low_u8x16)(WASM(v128_load32_zero)(from)));
#else
  return (Ints){from[0], from[1], from[2], from[3]};
#endif
}

/* The values are from 0 to 255. */
INLINE void store_bytes(uint8_t *to, Ints values) {
#if LANES == 16
  _mm_storeu_si128((__m128i *)to, _mm512_cvtepi32_epi8((__m512i)values));
#elif LANES == 8
  __m128i words = _mm_packs_epi32(_mm256_castsi256_si128((__m256i)values),
                                  _mm256_extracti128_si256((__m256i)values, 1));
  _mm_storel_epi64((__m128i *)to, _mm_packus_epi16(words, words));
#elif defined(NATIVE)
  __m128i words = _mm_packs_epi32((__m128i)values, (__m128i)values);
  int32_t four = _mm_cvtsi128_si32(_mm_packus_epi16(words, words));
  memcpy(to, &four, sizeof four);
#elif defined(WASM)
  Ints words = WASM(i16x8_narrow_i32x4)(values, values);
  WASM(v128_store32_lane)(to, WASM(u8x16_narrow_i16x8)(words, words), 0);
#else
  LaneBytes bytes = __builtin_convertvector(values, LaneBytes);
  memcpy(to, &bytes, sizeof bytes);
#endif
}

#if LANES > 4
/* Each byte of `pattern` names the byte of its own lane to take; 0x80 gives zero. */
INLINE Halves rearrange(Ints values, uint32_t pattern) {
  Pixels bytes = pattern + (Pixels)(lane_numbers() & 3) * 0x04040404;
  return (Halves)NATIVE(shuffle_epi8)((NATIVE_INTS)values, (NATIVE_INTS)bytes);
}
#endif

/* Each lane's low half, in both its halves; and the same for its high half. */
INLINE Halves both_low(Ints values) {
#if LANES > 4
  return rearrange(values, 0x01000100);
#elif defined(NATIVE)
  return (Halves)_mm_shufflehi_epi16(_mm_shufflelo_epi16((__m128i)values, 0xa0), 0xa0);
#elif defined(WASM)
  return (Halves)WASM(i16x8_shuffle)(values, values, 0, 0, 2, 2, 4, 4, 6, 6);
#else
  return (Halves)(((Pixels)values & 0xffff) | (Pixels)values << 16);
#endif
}
INLINE Halves both_high(Halves values) {
#if LANES > 4
  return rearrange((Ints)values, 0x03020302);
#elif defined(NATIVE)
  return (Halves)_mm_shufflehi_epi16(_mm_shufflelo_epi16((__m128i)values, 0xf5), 0xf5);
#else
  return __builtin_shufflevector(values, values, 1, 1, 3, 3, 5, 5, 7, 7);
#endif
}

/* A weight from 0 to 128 for each lane, in the form that mix_halves takes. */
INLINE Halves mix_weights(Ints weights) {
#if LANES > 4
  return rearrange(-weights, 0x00800080);
#else
  return both_low(weights);
#endif
}

/* a + (b - a) * weight / 128, rounded, for values from 0 to 255. */
INLINE Halves mix_halves(Halves a, Halves b, Halves weights) {
#if LANES > 4
  return a + (Halves)NATIVE(mulhrs_epi16)((NATIVE_INTS)(a - b), (NATIVE_INTS)weights);
#else
  return a + (Halves)((SignedHalves)((b - a) * weights + MIX_ROUNDING) >> 7);
#endif
}

/* change * weight / 128, rounded down. */
INLINE Halves share_of(Halves change, Halves weights) {
  return (Halves)((SignedHalves)(change * weights) >> 7);
}

/* A weight from 0 to 128 for each lane, in the form that mix_bytes_down takes. */
INLINE Halves byte_weights(Ints weights) {
#if LANES > 4
  return both_low(((weights - 128) & 0xff) | (-weights & 0xff) << 8);
#else
  return both_low(weights);
#endif
}

#if LANES > 4
/* As mix_bytes_down, from the low byte of each half to its high one. */
INLINE Halves mix_byte_pairs(Halves pairs, Halves weights) {
  NATIVE_INTS negated = NATIVE(maddubs_epi16)((NATIVE_INTS)pairs, (NATIVE_INTS)weights);
  return (Halves)NATIVE(mulhi_epi16)(negated, NATIVE(set1_epi16)(-0x10000 / 128));
}
#endif

/* a + (b - a) * weight / 128, rounded down, for the high or the low byte of each half. */
INLINE Halves mix_bytes_down(Pixels a, Pixels b, Halves weights, bool is_high) {
  Halves from = is_high ? (Halves)a >> 8 : (Halves)a & LOW_BYTE;
#if LANES > 4
  return mix_byte_pairs(from | (is_high ? (Halves)b & HIGH_BYTE : (Halves)b << 8), weights);
#else
  return from + share_of((is_high ? (Halves)b >> 8 : (Halves)b & LOW_BYTE) - from, weights);
#endif
}

INLINE Pixels add_bytes_saturated(Pixels a, Pixels b) {
#ifdef NATIVE
  return (Pixels)NATIVE(adds_epu8)((NATIVE_INTS)a, (NATIVE_INTS)b);
#elif defined(WASM)
  return (Pixels)WASM(u8x16_add_sat)((v128_t)a, (v128_t)b);
#else
  Octets sum = (Octets)a + (Octets)b;
  return (Pixels)(sum | (Octets)(sum < (Octets)a));
#endif
}

/* Scalar loads at indexes read back from memory beat both lane extraction and the processors'
 * gather instructions. The empty asm keeps the compiler from undoing that. */
typedef struct {
  int32_t at[LANES];
} Indexes;

INLINE void spill(Indexes *indexes, Ints values) {
  store(indexes->at, (Pixels)values);
#ifndef WASM /* WebAssembly is quicker if the compiler may move the indexes out of loops */
  __asm__("" : "+m"(*indexes));
#endif
}
