#include "world/sheet.h"

#include <string.h>

#include "canvas/compose.h"
#include "canvas/draw.h"

void sheet_release(Sheet *sheet) {
  for (int i = 0; sheet->tinted && i < SHEET_TINTS; i++) surface_release(sheet->tinted[i].surface);
  free(sheet->tinted);
  surface_release(sheet->image);
  sheet->tinted = NULL;
  sheet->image = NULL;
  sheet->canvas = NULL;
}

Point sheet_cell_size(const Sheet *sheet) {
  if (sheet_is_cut(sheet)) return sheet->cell_size;
  const Surface *surface = sheet->canvas ? sheet->canvas->surface : sheet->image;
  return surface ? (Point){surface->width, surface->height} : (Point){0, 0};
}

static Surface *tinted_copy(const Kernels *kernels, const Surface *image, Box cell_box,
                            Color tint) {
  Surface *copy = surface_create(box_width(cell_box), box_height(cell_box), SURFACE_COLOR);
  if (!copy) return NULL;
  copy->is_loaded_image = image->is_loaded_image;
  for (int y = 0; y < copy->height; y++)
    memcpy(surface_pixels(copy, y), surface_pixels(image, cell_box.top + y) + cell_box.left,
           copy->width * sizeof(uint32_t));
  float strength = (float)(tint >> 24) / 255;
  ColorMatrix matrix = {.opacity = 1};
  for (int i = 0; i < 3; i++) {
    matrix.rows[i][i] = 1 - strength;
    matrix.rows[i][3] = strength * (float)(tint >> (16 - 8 * i) & 255) / 255;
  }
  kernels->recolor(copy, &matrix);
  return copy;
}

/* NULL when out of memory. */
static Surface *tinted_cell(Sheet *sheet, const Kernels *kernels, const Surface *image, int cell,
                            Box cell_box, Color tint) {
  if (!sheet->tinted) sheet->tinted = calloc(SHEET_TINTS, sizeof(TintedCell));
  if (!sheet->tinted) return NULL;
  uint64_t version = sheet->canvas ? sheet->canvas->version : 0;
  /* Fibonacci hashing. */
  TintedCell *kept = &sheet->tinted[((tint * 2654435769U >> 24) + cell) % SHEET_TINTS];
  if (!kept->surface || kept->tint != tint || kept->cell != cell || kept->version != version) {
    surface_release(kept->surface);
    *kept = (TintedCell){tinted_copy(kernels, image, cell_box, tint), version, tint, cell};
  }
  return kept->surface;
}

static Bounds cell_bounds(const Sheet *sheet, const Surface *image, int cell) {
  Point size = sheet->cell_size;
  if (!sheet_is_cut(sheet)) return bounds_of_box(surface_box(image));
  int column = cell % sheet->columns, row = cell / sheet->columns;
  return bounds_of_rect(column * size.x, row * size.y, size.x, size.y);
}

Surface *sheet_cell(Sheet *sheet, Canvas *canvas, int cell, Color tint, Bounds *source) {
  Surface *image = sheet->image;
  if (sheet->canvas && sheet->canvas->surface) image = target_read(sheet->canvas);
  if (!image) return NULL;
  *source = cell_bounds(sheet, image, cell);
  if (!(tint >> 24)) return image;
  Box box = box_intersect(image_source_box(*source), surface_box(image));
  if (box_is_empty(box)) return NULL;
  *source = bounds_moved(*source, -box.left, -box.top);
  image = tinted_cell(sheet, canvas->target.raster->kernels, image, cell, box, tint);
  if (!image) canvas->failure = OUT_OF_MEMORY;
  return image;
}

RARE static void draw_general(Sheet *sheet, Canvas *canvas, int cell, Bounds destination,
                              Color tint) {
  Bounds source;
  Surface *image = sheet_cell(sheet, canvas, cell, tint, &source);
  if (image) canvas_draw_image(canvas, image, source, destination);
}

void sheet_draw(Sheet *sheet, Canvas *canvas, int cell, Bounds destination, Color tint) {
  const State *state = &canvas->state;
  if (!sheet->image || tint >> 24) {
    draw_general(sheet, canvas, cell, destination, tint);
    return;
  }
  /* A loaded image's cell needs no cropping. */
  Shape shape = shape_image(sheet->image, cell_bounds(sheet, sheet->image, cell), destination,
                            &state->transform, state->smoothing.enabled);
  if (!bounds_is_empty(shape.bounds)) compose(canvas, &shape, NULL);
}
