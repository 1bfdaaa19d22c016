#include "world/sort.h"

enum { NARROW_DIGIT = 8, WIDE_DIGIT = 11 }; /* in bits */

bool ranking_sort(Ranking *ranking, Ranking *spare) {
  int count = ranking->count;
  uint64_t varying = 0;
  bool is_sorted = true;
  for (int i = 1; i < count; i++) {
    varying |= ranking->items[i].key ^ ranking->items[0].key;
    is_sorted &= ranking->items[i - 1].key <= ranking->items[i].key;
  }
  if (is_sorted) return true;
  spare->count = 0;
  if (!ARRAY_RESERVE(spare, count)) return false;
  spare->count = count;

  int bits = count > 1 << WIDE_DIGIT ? WIDE_DIGIT : NARROW_DIGIT, mask = (1 << bits) - 1;
  while (varying) {
    int shift = __builtin_ctzll(varying), starts[(1 << WIDE_DIGIT) + 1];
    memset(starts, 0, (mask + 2) * sizeof(int));
    varying &= ~((uint64_t)mask << shift);
    const Ranked *from = ranking->items;
    for (int i = 0; i < count; i++) starts[(from[i].key >> shift & mask) + 1]++;
    for (int digit = 1; digit <= mask; digit++) starts[digit] += starts[digit - 1];
    for (int i = 0; i < count; i++) spare->items[starts[from[i].key >> shift & mask]++] = from[i];
    Ranking sorted = *spare;
    *spare = *ranking;
    *ranking = sorted;
  }
  return true;
}
