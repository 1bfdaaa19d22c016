/* A shader's colours for one command in one band. A tile is computed when it is first painted, so a
 * thin shape does not pay for its whole box. */
#pragma once
#include "base/simd.h"
#include "raster/kernels.h"

typedef struct {
  Shader *shader;
  ShaderTile tile;
  Box box;          /* in pixels from the command's first one */
  uint32_t *pixels; /* for the box, with a tile to spare on each side */
  bool has_failed;
  uint8_t done[SURFACE_MAX_SIDE / SHADER_TILE_WIDTH + 1]; /* by column: a bit for each row */
} Shading;

_Static_assert(BAND_HEIGHT / SHADER_TILE_HEIGHT <= 8, "a column's tiles are the bits of a byte");

static void shade_tile(Shading *shading, int column, int row) {
  ShaderTile *tile = &shading->tile;
  int left = column * SHADER_TILE_WIDTH, down = row * SHADER_TILE_HEIGHT;
  int top = shading->box.top + down;
  tile->box = box_intersect(shading->box,
                            (Box){left, top, left + SHADER_TILE_WIDTH, top + SHADER_TILE_HEIGHT});
  tile->pixels = shading->pixels + down * tile->stride + left;
  shading->has_failed = shading->has_failed || !shading->shader->shade(shading->shader, tile);
  for (int y = 0; shading->has_failed && y < SHADER_TILE_HEIGHT; y++)
    memset(tile->pixels + y * tile->stride, 0, SHADER_TILE_WIDTH * sizeof *tile->pixels);
  tile->is_first = false;
  shading->done[column] |= 1 << row;
}

/* `box` is the part of the command's own that lies in the band. */
static void shading_start(Shading *shading, const Command *command, Box box, Cells *cells) {
  int columns = (box_width(box) + SHADER_TILE_WIDTH - 1) / SHADER_TILE_WIDTH;
  shading->shader = command->paint->placed.shader;
  shading->tile = (ShaderTile){.mapping = command->paint->mapping,
                               .stride = ((columns + 1) | 1) * SHADER_TILE_WIDTH,
                               .scratch = cache_aligned(cells->shader_scratch),
                               .is_first = true};
  shading->box =
      (Box){0, box.top - command->box.top, box_width(box), box.bottom - command->box.top};
  shading->pixels = (uint32_t *)cache_aligned(cells->shaded) + SHADER_TILE_WIDTH;
  shading->has_failed = false;
  memset(shading->done, 0, columns);

  /* Which tiles get painted depends on the vector width, and a failure must not. */
  for (int row = 0; shading->shader->may_fail && row * SHADER_TILE_HEIGHT < box_height(box); row++)
    for (int column = 0; column < columns; column++) shade_tile(shading, column, row);
}

/* A vector of them. x and y count from the command's first pixel. Lanes outside its box get any
 * value. */
INLINE const uint32_t *shaded_pixels(Shading *shading, int x, int y) {
  unsigned down = y - shading->box.top, row = down / SHADER_TILE_HEIGHT;
  int last = min_int(x + LANES, shading->box.right) - 1;
  for (int column = max_int(x, 0) / SHADER_TILE_WIDTH; column * SHADER_TILE_WIDTH <= last; column++)
    if (!(shading->done[column] >> row & 1)) shade_tile(shading, column, (int)row);
  return shading->pixels + down * shading->tile.stride + x;
}
