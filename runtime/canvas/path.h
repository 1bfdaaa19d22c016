/* Paths, built as the standard's CanvasPath says. Each function maps what it adds through
 * `transform`. All arguments are finite, and radii are not negative. */
#pragma once
#include "base/array.h"
#include "canvas/curve.h"

enum { PATH_MAX_POINTS = 1 << 24 };

typedef enum {
  VERB_MOVE,    /* 1 point */
  VERB_LINE,    /* 1 point */
  VERB_CUBIC,   /* 3 points */
  VERB_ELLIPSE, /* a full turn from the current point: its centre, and the point a quarter on */
  VERB_CLOSE,
} Verb;

/* All zero is an empty path. */
typedef struct {
  ARRAY(unsigned char) verbs;
  ARRAY(Point) points;
  Point start, current; /* of the last subpath */
  const char *failure;  /* why something was not added; whoever reports it clears this */
} Path;

typedef struct {
  Point centre, radii;
  double rotation, start, end;
  bool counterclockwise;
} Arc;

void path_clear(Path *path);
void path_free(Path *path);

void path_move_to(Path *path, const Matrix *transform, Point to);
void path_line_to(Path *path, const Matrix *transform, Point to);
void path_quadratic_to(Path *path, const Matrix *transform, Point control, Point to);
void path_cubic_to(Path *path, const Matrix *transform, Point first, Point second, Point to);
void path_close(Path *path);
void path_rect(Path *path, const Matrix *transform, Point corner, Point size);
void path_arc(Path *path, const Matrix *transform, const Arc *arc);
void path_arc_to(Path *path, const Matrix *transform, Point corner, Point towards, double radius);

/* `radii` go clockwise from the top left corner. */
void path_round_rect(Path *path, const Matrix *transform, Point corner, Point size,
                     const Point radii[4]);

/* `other` may be the path itself. */
void path_add_path(Path *path, const Matrix *transform, const Path *other);

/* Adds SVG path data up to its first error, and returns false if there is one. */
bool path_add_svg(Path *path, const char *text, size_t length);

/* ---- Reading ---- */

/* Every subpath starts with `move` and ends with `end`. */
typedef struct {
  void (*move)(void *visitor, const Point *to);
  void (*line)(void *visitor, const Point *to);
  VisitPiece *curve;
  void (*end)(void *visitor, bool closed);
} PathVisitor;

/* `precision` holds for the path as `transform` maps it. */
void path_visit(const Path *path, const Matrix *transform, const Precision *precision,
                const PathVisitor *methods, void *visitor);

/* The box around the path, to within 0.1% of a curve's size. BOUNDS_NONE if it is empty. */
Bounds path_bounds(const Path *path);

static inline bool path_is_closed(const Path *path) {
  return path->verbs.count > 0 && path->verbs.items[path->verbs.count - 1] == VERB_CLOSE;
}

/* True if, under the transform, the path is just one line, upright rectangle or circle. */
bool path_is_line(const Path *path, const Matrix *transform, Point *from, Point *to);
bool path_is_rect(const Path *path, const Matrix *transform, Bounds *rect);
bool path_is_circle(const Path *path, const Matrix *transform, Point *centre, double *radius);
