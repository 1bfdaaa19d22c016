/* What an entity does at the world's boundary: its `edges` field. */
#pragma once
#include "world/world.h"

/* For an entity that has just moved by `move`. */
void boundary_apply(World *world, int index, Point move);

/* The nearest place from `low` to `high`; with no room between them, their middle. */
static inline double boundary_confine(double place, double low, double high) {
  return low < high ? clamp(place, low, high) : (low + high) / 2;
}
