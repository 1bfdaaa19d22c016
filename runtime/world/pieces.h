/* Exact tests against an entity, piece by piece. */
#pragma once
#include "world/world.h"

/* An entity collides as one piece, and a tile map as its tiles. */
typedef struct {
  Figure figure;
  int column, row; /* as in a Contact */
  bool is_one_way;

  const TileMap *map;
  Point corner;
  Bounds region;
  Point move;
  int next_column, end_column, next_row, end_row;
} Pieces;

/* Those that the region may touch as it goes by `move`, when the entity's centre is at `centre`. */
Pieces pieces_of(const World *world, int index, Point centre, Bounds region, Point move);
bool pieces_next(Pieces *pieces);

/* The deepest contact with a piece of the entity, where it is now. `contact` may be NULL. */
bool touch_entity(const World *world, Figure figure, int index, Contact *contact);

/* The first contact of a moving figure with a piece of the entity, which stays at `centre`. */
bool sweep_entity(const World *world, Figure figure, Point move, int index, Point centre,
                  Contact *contact);

/* Either or both may be a tile map; of two, the first counts as a box. */
bool entities_contact(const World *world, int a, int b, Contact *contact);

static inline bool either_has_tiles(const World *world, int a, int b) {
  return (world->traits[a] | world->traits[b]) & TRAIT_TILES;
}

/* Then the two change places, since only the second is taken piece by piece. */
static inline bool only_first_has_tiles(const World *world, int a, int b) {
  return world->traits[a] & ~world->traits[b] & TRAIT_TILES;
}

static inline bool entities_touch(const World *world, int a, int b) {
  return either_has_tiles(world, a, b)
             ? entities_contact(world, a, b, NULL)
             : figures_touch(world_figure(world, a), world_figure(world, b));
}

static inline void contact_reverse(Contact *contact) {
  contact->normal = point_scale(contact->normal, -1);
}
