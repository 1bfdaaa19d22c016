/* The narrow phase: exact tests against the colliders of an entity. */
#pragma once
#include "world/world.h"

/* Goes through an entity's colliders: just one, or for a tile map, one for each tile. */
typedef struct {
  Collider collider;
  int column, row; /* as in a Contact */
  bool is_one_way;

  const TileMap *map;
  Point corner;
  Bounds region;
  Point move;
  int next_column, end_column, next_row, end_row;
} ColliderIterator;

/* Those that the region may touch as it goes by `move`, when the entity's centre is at `centre`. */
ColliderIterator iterate_colliders(const World *world, int index, Point centre, Bounds region,
                                   Point move);
bool next_collider(ColliderIterator *each);

/* The deepest contact with a collider of the entity, where it is now. `contact` may be NULL. */
bool touch_entity(const World *world, Collider collider, int index, Contact *contact);

/* The first contact of a moving collider with a collider of the entity, which stays at `centre`. */
bool sweep_entity(const World *world, Collider collider, Point move, int index, Point centre,
                  Contact *contact);

/* Either or both may be a tile map; of two, the first counts as a box. */
bool entities_contact(const World *world, int a, int b, Contact *contact);

static inline bool either_has_tiles(const World *world, int a, int b) {
  return (world->flags[a] | world->flags[b]) & FLAG_TILES;
}

/* Then the caller swaps them, since only the second is tested tile by tile. */
static inline bool only_first_has_tiles(const World *world, int a, int b) {
  return world->flags[a] & ~world->flags[b] & FLAG_TILES;
}

static inline bool entities_touch(const World *world, int a, int b) {
  return either_has_tiles(world, a, b)
             ? entities_contact(world, a, b, NULL)
             : colliders_touch(world_collider(world, a), world_collider(world, b));
}

static inline void contact_reverse(Contact *contact) {
  contact->normal = point_scale(contact->normal, -1);
}
