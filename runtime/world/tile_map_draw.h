/* Drawing a tile map, with no seams under any transform, at a cost that follows the pixels. */
#pragma once
#include "world/tile_map.h"

void tile_map_draw(TileMap *map, Canvas *canvas, Point corner, Color tint);
