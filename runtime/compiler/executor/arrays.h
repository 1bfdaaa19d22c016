/* Numbers into and out of registers: arguments, items of arrays, and entities' fields. */
#pragma once
#include "compiler/executor/operands.h"

LANEWISE(argument_float, Floats, floats((float)ARGUMENT->real))
LANEWISE(argument_double, Doubles, doubles(ARGUMENT->real))
LANEWISE(argument_long, Longs, longs(ARGUMENT->integer))

/* Converts a chunk. The compiler vectorises the last loop, though not as well. */
#define IS(Type, Other) __builtin_types_compatible_p(Type, Other)
#define CONVERT(To, to, From, from) \
  do { \
    if (IS(To, double) && IS(From, float)) { \
      EACH_VECTOR(8)((Doubles *)(to))[i] = load_as_doubles((float *)(from) + i * WIDE_LANES); \
    } else if (IS(To, float) && IS(From, double)) { \
      EACH_VECTOR(8) \
      store_as_floats((float *)(to) + i * WIDE_LANES, (Doubles)load((Doubles *)(from) + i)); \
    } else { \
      From source[CHUNK_LANES]; \
      memcpy(source, from, sizeof source); \
      for (int k = 0; k < CHUNK_LANES; k++) ((To *)(to))[k] = (To)source[k]; \
    } \
  } while (false)

typedef enum { SIDE_BY_SIDE, ALL_INSIDE, SOME_OUTSIDE } Spread;

INLINE Spread spread_of(const UnsignedLongs *indexes, uint64_t length) {
  uint64_t first = indexes[0][0], last = indexes[CHUNK_LANES / WIDE_LANES - 1][WIDE_LANES - 1];
  if (last - first == CHUNK_LANES - 1 && first < last && last < length) {
    UnsignedLongs run = (UnsignedLongs)wide_lane_numbers() + first, differences = {0};
    EACH_VECTOR(8) differences |= indexes[i] ^ (run + i * WIDE_LANES);
    if (is_zero((Ints)differences)) return SIDE_BY_SIDE;
  }
  UnsignedLongs inside = ~(UnsignedLongs){0};
  EACH_VECTOR(8) inside &= IS_BELOW_COUNT(indexes[i], length);
  return all_wide_lanes((Longs)inside) ? ALL_INSIDE : SOME_OUTSIDE;
}

/* Sets a chunk to the items at its indexes, with 0 for one that is out of range. Neighbouring lanes
 * usually want neighbouring items, and those are loaded as they lie. */
#define READ_ITEMS(To, From) \
  EACH_CHUNK { \
    const From *items = array.items; \
    const uint64_t *indexes = CHUNK(uint64_t, 1); \
    To *to = CHUNK(To, 0); \
    Spread spread = IS_SCALAR(1) ? SOME_OUTSIDE : spread_of(CHUNK(UnsignedLongs, 1), length); \
    if (IS_SCALAR(1)) { \
      To item = indexes[0] < length ? (To)items[indexes[0]] : 0; \
      _Pragma("GCC unroll 32") for (int k = 0; k < CHUNK_LANES; k++) to[k] = item; \
    } else if (spread == SIDE_BY_SIDE) { \
      const From *run = items + indexes[0]; \
      CONVERT(To, to, From, run); \
    } else if (spread == ALL_INSIDE && IS(To, double) && IS(From, float)) { \
      EACH_VECTOR(8) \
      ((Doubles *)to)[i] = gather_as_doubles((const float *)items, indexes + i * WIDE_LANES); \
    } else { \
      for (int k = 0; k < CHUNK_LANES; k++) \
        to[k] = indexes[k] < length ? (To)items[indexes[k]] : 0; \
    } \
  }

#define REAL_ITEM(Real) \
  OPERATION(item_##Real) { \
    TypedArray array = ARGUMENT->array; \
    uint64_t length = (uint64_t)array.length; \
    switch (array.type) { \
    case ITEM_FLOAT32: READ_ITEMS(Real, float) break; \
    case ITEM_FLOAT64: READ_ITEMS(Real, double) break; \
    case ITEM_INT32: READ_ITEMS(Real, int32_t) break; \
    default: READ_ITEMS(Real, uint8_t) \
    } \
    return at + 1; \
  }

REAL_ITEM(float)
REAL_ITEM(double)

OPERATION(item_long) {
  TypedArray array = ARGUMENT->array;
  uint64_t length = (uint64_t)array.length;
  switch (array.type) {
  case ITEM_INT64: READ_ITEMS(int64_t, int64_t) break;
  case ITEM_INT32: READ_ITEMS(int64_t, int32_t) break;
  default: READ_ITEMS(int64_t, uint8_t)
  }
  return at + 1;
}

#define WRITE_ITEMS(To, From) \
  WALK(false) { \
    To *to = (To *)output.items + strip->first + walk.row * CHUNK_LANES; \
    int left = strip->count - walk.row * CHUNK_LANES; \
    if (left >= CHUNK_LANES) CONVERT(To, to, From, CHUNK(From, 0)); \
    else \
      for (int k = 0; k < left; k++) to[k] = (To)CHUNK(From, 0)[k]; \
  }

/* Takes doubles for an array of fractions, and longs for any other. */
OPERATION(store) {
  TypedArray output = strip->outputs[at->detail];
  switch (output.type) {
  case ITEM_FLOAT32: WRITE_ITEMS(float, double) break;
  case ITEM_FLOAT64: WRITE_ITEMS(double, double) break;
  case ITEM_INT32: WRITE_ITEMS(uint32_t, uint64_t) break;
  default: WRITE_ITEMS(uint8_t, uint64_t)
  }
  return at + 1;
}

OPERATION(field_double) {
  strip->read_field(strip, at->detail, (double *)(strip->registers + at->operands[0].offset));
  return at + 1;
}

/* Takes the values, and the mask of the entities that get theirs. Neither is a scalar. */
OPERATION(assign) {
  strip->write_field(strip, at->detail, (double *)(strip->registers + at->operands[0].offset),
                     (uint32_t *)(strip->registers + at->operands[1].offset));
  return at + 1;
}
