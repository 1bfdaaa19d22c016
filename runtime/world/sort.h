/* A stable radix sort of numbered things. */
#pragma once
#include <stdint.h>
#include <string.h>

#include "base/array.h"

typedef struct {
  uint64_t key;
  int value;
} Ranked;

typedef ARRAY(Ranked) Ranking;

/* `spare` is room to work in. False when out of memory. */
bool ranking_sort(Ranking *ranking, Ranking *spare);

/* A key that sorts as the number does. */
static inline uint32_t key_of_float(float value) {
  uint32_t bits = 0;
  value += 0.0F; /* -0 becomes 0 */
  memcpy(&bits, &value, sizeof bits);
  return bits >> 31 ? ~bits : bits | 1U << 31;
}
