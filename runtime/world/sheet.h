/* An image cut into equal cells, numbered from 0 along each row, and the runs of them to play. */
#pragma once
#include "canvas/canvas.h"

enum { SHEET_MAX_ANIMATIONS = 10000, SHEET_MAX_SIDE = 4096, SHEET_TINTS = 256 };

typedef enum { ENDING_LOOP, ENDING_HOLD, ENDING_DESTROY } Ending;

typedef struct {
  int first, count;
  double pace; /* frames for each cell */
  Ending ending;
} Animation;

typedef struct {
  Surface *surface;
  uint64_t version;
  Color tint;
  int cell;
} TintedCell;

typedef struct {
  Surface *image; /* retained; or NULL, and then */
  Target *canvas; /* is borrowed, and shown as it is at each drawing */
  int columns, rows;
  Point cell_size;       /* zero: the whole picture, whatever its size */
  TintedCell *tinted;    /* a cache of SHEET_TINTS, or NULL */
  Animation *animations; /* borrowed; the first one plays every cell */
} Sheet;

/* Leaves a sheet that draws nothing. */
void sheet_release(Sheet *sheet);

/* False for one that stands in for a plain image. */
static inline bool sheet_is_cut(const Sheet *sheet) { return sheet->cell_size.x > 0; }

Point sheet_cell_size(const Sheet *sheet);
static inline int sheet_cell_count(const Sheet *sheet) { return sheet->columns * sheet->rows; }

/* The pixels of a cell, to use at once; NULL if there are none. `source` may reach past a canvas
 * that has shrunk. */
Surface *sheet_cell(Sheet *sheet, Canvas *canvas, int cell, Color tint, Bounds *source);

/* As drawImage would. `tint` is painted over the picture, as strongly as its alpha says. */
void sheet_draw(Sheet *sheet, Canvas *canvas, int cell, Bounds destination, Color tint);

/* The cell that shows after `time` frames. */
static inline int animation_cell(const Animation *animation, double pace, double time) {
  if (animation->count == 1) return animation->first;
  double shown = time / pace;
  if (shown < animation->count) return animation->first + (int)shown;
  if (animation->ending != ENDING_LOOP) return animation->first + animation->count - 1;
  return animation->first + (int)((uint64_t)shown % (uint64_t)animation->count);
}
