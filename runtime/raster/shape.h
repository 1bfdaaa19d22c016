/* What a drawing covers, in device pixels. A shape borrows all that it points to, and only for
 * the call that draws it. */
#pragma once
#include "base/array.h"
#include "raster/surface.h"

typedef enum { FILL_NONZERO, FILL_EVENODD } FillRule;

/* Closed contours of straight lines. */
typedef struct {
  ARRAY(Point) points;
  ARRAY(int) ends; /* one past each contour's last point */
  bool failed;     /* ran out of memory */
} Polygon;

/* A mask with its top left corner at x, y. */
typedef struct {
  Surface *surface;
  int x, y;
} PlacedMask;

typedef enum {
  SHAPE_RECT,
  SHAPE_FRAME,
  SHAPE_RING,
  SHAPE_LINE,
  SHAPE_HAIRLINES,
  SHAPE_POLYGON,
  SHAPE_MASKS,
  SHAPE_IMAGE
} ShapeKind;

typedef struct {
  ShapeKind kind;
  Bounds bounds; /* for a rectangle or a frame, its outer edge */
  union {
    Bounds hole; /* of a frame, inside its bounds */
    struct {
      Point centre;
      double outer, inner; /* radii; an inner one of 0 makes a disc */
    } ring;
    struct {
      Point centre, along; /* the second has a length of 1 */
      double half_length, radius;
    } line;
    struct {
      const Polygon *lines; /* open, unless one ends where it starts */
      double width, cap_length;
    } hairlines;
    struct {
      const Polygon *outline;
      FillRule rule;
      bool is_simple; /* it is known that 0 and 1, or 0 and -1, are its only winding numbers */
    } polygon;
    struct {
      const PlacedMask *items;
      int count;
    } masks;
    /* An image brings its own colours: the brush's paint is not used. */
    struct {
      Surface *surface;
      Bounds source;
      Box readable; /* the pixels that may be read */
      Matrix to_source;
      bool is_inset; /* `source` reaches past `readable` */
      bool smooth;
      bool soft_border; /* if not, it fills the pixels whose centres are in `bounds` */
    } image;
  };
} Shape;

/* Beyond these radii, distance is a poor measure of coverage: use a polygon. */
#define RING_MIN_RADIUS 1.5
#define RING_MAX_RADIUS 4096.0

/* A polygon is quicker for a wider line, and more precise for one that ends further off. */
#define LINE_MAX_WIDTH 4.0
#define LINE_MAX_DISTANCE 32768.0

/* A wider hairline's joins would show, and a thinner one has too few samples. The slack is for the
 * rounding of a rotation. */
#define HAIRLINE_MAX_WIDTH 1.000001
#define HAIRLINE_MIN_WIDTH 0.25
#define HAIRLINE_MAX_DISTANCE 1e9

static inline Shape shape_rect(Bounds bounds) {
  Shape shape;
  shape.kind = SHAPE_RECT;
  shape.bounds = bounds;
  return shape;
}
Shape shape_ring(Point centre, double outer, double inner);
Shape shape_disc(Point centre, double radius); /* from 0 up to RING_MAX_RADIUS */
Shape shape_line(Point from, Point to, double radius, double cap_length);
Shape shape_hairlines(const Polygon *lines, double width, double cap_length);
Shape shape_polygon(const Polygon *outline, FillRule rule);
Shape shape_masks(const PlacedMask *masks, int count);

/* Maps `source`, which lies inside the surface, onto `destination` under `transform`. */
Shape shape_image(Surface *surface, Bounds source, Bounds destination, const Matrix *transform,
                  bool smooth);
Shape shape_whole_image(Surface *surface, int x, int y);

/* The whole source pixels that an image shape may read. */
Box image_source_box(Bounds source);

/* Those that it reads for the device pixels in `visible`, with a margin. Never empty. */
Box image_needed_box(const Shape *shape, Bounds visible);

/* True if every pixel is either fully covered or not at all, and those covered form a box. */
bool shape_is_box(const Shape *shape);

/* Asking for memory again at every point after a failure would take minutes. */
static inline void polygon_add(Polygon *polygon, Point point) {
  if (!polygon->failed && !ARRAY_PUSH(&polygon->points, point)) polygon->failed = true;
}
void polygon_close(Polygon *polygon);
bool polygon_copy(Polygon *empty, const Polygon *from); /* false when out of memory */
void polygon_clear(Polygon *polygon);
void polygon_free(Polygon *polygon);
bool polygon_contains(const Polygon *polygon, Point point, FillRule rule); /* edges are inside */
