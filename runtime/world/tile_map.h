/* A grid of tiles. Tile 0 is empty, and tile n shows cell n - 1 of the sheet. */
#pragma once
#include "world/sheet.h"

enum { TILE_MAP_MAX_TILES = 1 << 24, LARGEST_TILE = UINT16_MAX };

typedef enum { TILE_SOLID, TILE_PASSABLE, TILE_ONE_WAY } TileKind;

/* Borrows all that it points to. */
typedef struct {
  Sheet *sheet; /* or NULL, for a map that is not drawn */
  int columns, rows;
  Point tile_size;
  uint16_t *tiles;
  uint8_t *kinds; /* a TileKind for each tile number */
} TileMap;

static inline Point tile_map_size(const TileMap *map) {
  return (Point){map->columns * map->tile_size.x, map->rows * map->tile_size.y};
}

static inline uint16_t *tile_at(const TileMap *map, int column, int row) {
  return &map->tiles[row * map->columns + column];
}

/* The columns and rows that may touch `region`, when the top left of the map is at `corner`. */
Box tile_map_range(const TileMap *map, Point corner, Bounds region);

void tile_map_draw(const TileMap *map, Canvas *canvas, Point corner, Color tint);
