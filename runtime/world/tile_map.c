#include "world/tile_map.h"

#include "canvas/compose.h"
#include "world/collider.h"

Box tile_map_range(const TileMap *map, Point corner, Bounds region) {
  Bounds local = bounds_grown(bounds_moved(region, -corner.x, -corner.y), 4 * SKIN);
  Point size = map->tile_size;
  Box range = box_around((Bounds){local.left / size.x, local.top / size.y, local.right / size.x,
                                  local.bottom / size.y});
  return box_intersect(range, (Box){0, 0, map->columns, map->rows});
}

HOT_PATH void tile_map_draw(const TileMap *map, Canvas *canvas, Point corner, Color tint) {
  if (!map->sheet) return;
  Box range = tile_map_range(map, corner, visible_region(canvas));
  Point size = map->tile_size;
  for (int row = range.top; row < range.bottom; row++) {
    for (int column = range.left; column < range.right; column++) {
      int tile = *tile_at(map, column, row);
      if (tile == 0) continue;
      Bounds place =
          bounds_of_rect(corner.x + column * size.x, corner.y + row * size.y, size.x, size.y);
      sheet_draw(map->sheet, canvas, tile - 1, place, tint);
    }
  }
}
