/* The command list: drawings reduced to plain numbers, clipped to their target. */
#pragma once
#include "raster/brush.h"
#include "raster/ink_bounds.h"

enum {
  BAND_HEIGHT = 32,
  MOST_BANDS = SURFACE_MAX_SIDE / BAND_HEIGHT + 1,
  BATCH_CAPACITY = 512,
  MASKS_A_COMMAND = 32,
  MOST_RETAINED = 2 * BATCH_CAPACITY,
  EDGE_STEPS = 256,      /* an edge's y is fixed point, with this many steps a pixel */
  EDGE_ALIGNMENT = 16,   /* an edge's x counts from its box's left, rounded down to this */
  TEXEL_STEPS = 128,     /* likewise for the position of a bilinear sample */
  HAIRLINE_SAMPLES = 32, /* in a pixel */
  HAIRLINE_MARGIN = 6,   /* pixels: no hairline strays so far from its box or its band */
};

typedef struct {
  float x, slope; /* x at the top, and its change for each step down */
  int32_t top, bottom;
} Edge;

/* The part between `top` and `bottom` of a chain of edges, each of which lies below the last. */
typedef struct {
  int32_t first; /* the index of the edge at `top` */
  int32_t top, bottom;
  int16_t step;   /* from one index to the next: 1 or -1 */
  int16_t weight; /* what crossing it from left to right adds to the winding number */
} EdgeRun;

/* Source coordinates u and v at the centre of the box's first pixel, and their change for each
 * pixel. */
typedef struct {
  float u, u_by_x, u_by_y;
  float v, v_by_x, v_by_y;
} Mapping;

/* A gradient's colours from one stop to the next. */
typedef struct {
  float offset, inverse_length;
  Color from, to;
} Ramp;

typedef struct {
  PlacedPaint placed; /* its stops and matrix are replaced by `ramps` and `mapping` */
  Mapping mapping;
  bool is_moved_pattern; /* it repeats both ways, is not scaled or turned, and is a vector wide */
  Ramp ramps[];
} EncodedPaint;

typedef struct {
  float left, top, right, bottom;
} FloatRect;

typedef struct {
  float x, y; /* its middle, where whole numbers are the centres of pixels */
  float along_x, along_y;
  float half_length, radius;
} LineCommand;

/* A parallelogram, whose ends are cut straight across its major axis. */
typedef struct {
  int32_t start, end; /* along that axis, in samples */
  uint32_t side;      /* across it at the first pixel, plus the margin, with 16 bits of fraction */
  int32_t slope;      /* with 30 bits of fraction */
  float inverse_slope;
  uint16_t thickness; /* across it, with 15 bits of fraction */
  bool is_steep;      /* the major axis is y */
} Hairline;

typedef struct {
  const Hairline *items;
  const int32_t *rows; /* each one's last row in the high half, and its first in the low */
  int count;
} HairlinesCommand;

/* For an image whose border is antialiased. */
typedef struct {
  FloatRect source;
  InkBounds ink;
  const uint32_t *row_pairs; /* of the surface, or NULL */
} SoftBorder;

typedef struct {
  const Surface *surface;
  const SoftBorder *soft_border; /* or NULL */
  Mapping mapping;
  int16_t first_column, first_row, last_column, last_row; /* the pixels that may be read */
  bool smooth;
  bool is_inset;    /* positions may lie well outside those pixels */
  bool has_opacity; /* the surface's opacity map was ready */
} ImageCommand;

/* The part of a mask that lies in its command's box. */
typedef struct {
  const uint8_t *bytes;
  int32_t stride;
  int16_t left, top, right, bottom;
} MaskPart;

typedef struct {
  Box box;
  uint8_t shape; /* a ShapeKind */
  uint8_t blend; /* a Blend */
  uint8_t alpha; /* includes the colour's own */
  Color color;   /* opaque, or 0 to erase: pixels move towards it */
  const EncodedPaint *paint;
  const PlacedMask *clip;
  union {
    struct {
      FloatRect rect;
      FloatRect hole; /* only for a frame */
    };
    struct {
      float x, y, outer, inner;
    } ring;
    LineCommand line;
    HairlinesCommand hairlines;
    struct {
      const Edge *edges;
      const EdgeRun *runs;
      int run_count;
      /* If so, the runs are the groups of edge_list_group. If not, they have just one winding
       * number besides 0. */
      bool is_sampled;
      FillRule rule;
    } polygon;
    struct {
      const MaskPart *parts;
      int count;
    } masks;
    ImageCommand image;
  };
} Command;

/* Commands in order, with all that they point to. */
typedef struct Batch {
  int count;
  int32_t tops[BATCH_CAPACITY],
      bottoms[BATCH_CAPACITY]; /* of the commands' boxes, for vector scans */
  Command commands[BATCH_CAPACITY];

  uint8_t *arena;
  size_t arena_used, arena_size;
  Surface *retained[MOST_RETAINED + MASKS_A_COMMAND + 2]; /* room for one more command */
  int retained_count;
  size_t retained_size;
  uint64_t serial;
  int64_t cost; /* roughly, pixels to visit */
  struct Batch *next_spare;
} Batch;

/* True if the command writes one value to its whole box, whatever was there. */
static inline bool command_is_plain_fill(const Command *command) {
  return command->shape == SHAPE_RECT && command->alpha == 255 && !command->paint &&
         !command->clip && command->blend == BLEND_SOURCE_OVER &&
         command->rect.left == (float)command->box.left &&
         command->rect.top == (float)command->box.top &&
         command->rect.right == (float)command->box.right &&
         command->rect.bottom == (float)command->box.bottom;
}
