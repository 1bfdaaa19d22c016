/* Cubic Béziers: every curve of a path is drawn as these. */
#pragma once
#include "base/geometry.h"

typedef struct {
  Point p[4];
} Cubic;

/* The point at angle t is centre + u cos t + v sin t. */
typedef struct {
  Point centre, u, v;
} Ellipse;

enum { ARC_MOST_CUBICS = 8 };

/* How closely to follow curves, and where it matters. */
typedef struct {
  double pixel; /* the size of a device pixel, in the curve's units */
  Bounds visible;
} Precision;

Point cubic_point(const Cubic *cubic, double t);
Point cubic_direction(const Cubic *cubic, double t); /* of length 1, or 0 if it is all one point */
Cubic cubic_from_quadratic(Point from, Point control, Point to);

/* Returns how many cubics it wrote. `sweep` is at most a full turn, either way. */
int arc_to_cubics(Ellipse ellipse, double sweep, Cubic cubics[ARC_MOST_CUBICS]);

/* `steps` is how many straight lines, at equal steps of t, follow the piece closely enough. It is 0
 * if the piece lies out of sight. */
typedef void VisitPiece(void *visitor, const Cubic *piece, int steps);

/* Visits a curve in pieces, in order, so that a huge one costs only what shows. */
void cubic_divide(const Cubic *cubic, const Precision *precision, VisitPiece *visit, void *visitor);
