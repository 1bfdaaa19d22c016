#include "world/pieces.h"

Pieces pieces_of(const World *world, int index, Point centre, Bounds region, Point move) {
  Pieces pieces = {.figure = world_figure(world, index)};
  pieces.figure.centre = centre;
  if (!(world->traits[index] & TRAIT_TILES)) return pieces;
  pieces.map = world->entities[index].map;
  pieces.corner = point_sub(centre, world->bodies[index].half);
  pieces.region = region;
  pieces.move = move;
  Box range = tile_map_range(pieces.map, pieces.corner, bounds_swept(region, move));
  pieces.next_row = range.top;
  pieces.end_row = range.bottom;
  pieces.figure.core = point_scale(pieces.map->tile_size, 0.5);
  return pieces;
}

/* Only the columns that the region passes while in the row, so that a long diagonal is cheap. */
static void start_row(Pieces *pieces) {
  Bounds region = pieces->region;
  Point move = pieces->move;
  double height = pieces->map->tile_size.y, top = pieces->corner.y + pieces->next_row++ * height;
  double one = move.y == 0 ? 0 : clamp((top - 1 - region.bottom) / move.y, 0, 1);
  double other = move.y == 0 ? 1 : clamp((top + height + 1 - region.top) / move.y, 0, 1);
  region =
      bounds_union(bounds_moved(region, move.x * one, 0), bounds_moved(region, move.x * other, 0));
  Box range = tile_map_range(pieces->map, pieces->corner, region);
  pieces->next_column = range.left;
  pieces->end_column = range.right;
}

bool pieces_next(Pieces *pieces) {
  const TileMap *map = pieces->map;
  if (!map) return pieces->next_row++ == 0;
  while (pieces->next_column < pieces->end_column || pieces->next_row < pieces->end_row) {
    if (pieces->next_column >= pieces->end_column) {
      start_row(pieces);
      continue;
    }
    int column = pieces->next_column++, row = pieces->next_row - 1;
    TileKind kind = map->kinds[*tile_at(map, column, row)];
    if (kind == TILE_PASSABLE) continue;
    pieces->figure.centre = point_add(
        pieces->corner, (Point){(column + 0.5) * map->tile_size.x, (row + 0.5) * map->tile_size.y});
    pieces->column = column + 1;
    pieces->row = row + 1;
    pieces->is_one_way = kind == TILE_ONE_WAY;
    return true;
  }
  return false;
}

bool touch_entity(const World *world, Figure figure, int index, Contact *contact) {
  bool touches = false;
  Pieces pieces =
      pieces_of(world, index, world->bodies[index].centre, figure_bounds(figure), (Point){0, 0});
  while (pieces_next(&pieces)) {
    if (!figures_touch(figure, pieces.figure)) continue;
    if (!contact) return true;
    Contact found = figures_contact(figure, pieces.figure);
    found.depth = max_double(found.depth, 0);
    found.column = pieces.column;
    found.row = pieces.row;
    if (!touches || found.depth > contact->depth) *contact = found;
    touches = true;
  }
  return touches;
}

bool sweep_entity(const World *world, Figure figure, Point move, int index, Point centre,
                  Contact *contact) {
  double share = 1;
  if (world->traits[index] & TRAIT_TILES) { /* a long way most often ends within a few tiles */
    Point tile = world->entities[index].map->tile_size;
    share = 8 / max_double(fabs(move.x) / tile.x + fabs(move.y) / tile.y, 8);
  }
  for (;; share = min_double(4 * share, 1)) {
    Pieces pieces =
        pieces_of(world, index, centre, figure_bounds(figure), point_scale(move, share));
    double first = INFINITY;
    while (pieces_next(&pieces)) {
      double time = figures_meet(figure, move, pieces.figure);
      if (time >= first) continue;
      first = time;
      *contact = figures_contact_at(figure, move, pieces.figure, time);
      contact->column = pieces.column;
      contact->row = pieces.row;
    }
    if (first <= share || !(share > 0 && share < 1)) return first <= 1;
  }
}

bool entities_contact(const World *world, int a, int b, Contact *contact) {
  if (!only_first_has_tiles(world, a, b))
    return touch_entity(world, world_figure(world, a), b, contact);
  bool touches = touch_entity(world, world_figure(world, b), a, contact);
  if (touches && contact) contact_reverse(contact);
  return touches;
}
