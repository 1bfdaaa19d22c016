#include "world/sort.h"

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

  while (varying) {
    int shift = __builtin_ctzll(varying), starts[257] = {0};
    varying &= ~((uint64_t)255 << shift);
    const Ranked *from = ranking->items;
    for (int i = 0; i < count; i++) starts[(from[i].key >> shift & 255) + 1]++;
    for (int digit = 1; digit < 256; digit++) starts[digit] += starts[digit - 1];
    for (int i = 0; i < count; i++) spare->items[starts[from[i].key >> shift & 255]++] = from[i];
    Ranking sorted = *spare;
    *spare = *ranking;
    *ranking = sorted;
  }
  return true;
}
