/* Exact tests between upright boxes and circles. Both are boxes with rounded corners, and so is the
 * set of offsets at which two of them touch: every test is a point or a ray against one such. */
#pragma once
#include "base/geometry.h"

/* How far a resting shape may sink into a solid through rounding, in pixels. */
#define SKIN 1e-6

/* A normal that leans less than about 45 degrees from an axis belongs to a floor or a wall. */
#define FIRM_SLOPE 0.7

typedef struct {
  Point centre;
  Point core; /* half the size of the box; zero for a circle */
  double radius;
} Figure;

typedef struct {
  Point point;
  Point normal; /* of length 1, from the second figure towards the first */
  double depth;
  double time;     /* the share of the move made before they met */
  int column, row; /* from 1 for a tile, else 0 */
} Contact;

static inline Point figure_half(Figure f) {
  return (Point){f.core.x + f.radius, f.core.y + f.radius};
}

static inline Bounds bounds_around(Point centre, Point half) {
  return (Bounds){centre.x - half.x, centre.y - half.y, centre.x + half.x, centre.y + half.y};
}

static inline Bounds figure_bounds(Figure f) { return bounds_around(f.centre, figure_half(f)); }

static inline Bounds bounds_swept(Bounds bounds, Point move) {
  return bounds_union(bounds, bounds_moved(bounds, move.x, move.y));
}

static inline Figure figure_moved(Figure figure, Point by) {
  figure.centre = point_add(figure.centre, by);
  return figure;
}

static inline bool figures_touch(Figure a, Figure b) {
  double x = fabs(a.centre.x - b.centre.x) - (a.core.x + b.core.x);
  double y = fabs(a.centre.y - b.centre.y) - (a.core.y + b.core.y);
  x += fabs(x); /* twice the gap, or 0, with no branch to mispredict */
  y += fabs(y);
  double reach = 2 * (a.radius + b.radius);
  return x * x + y * y <= reach * reach;
}

/* The shortest way to part them. The depth is negative if they are apart already. */
Contact figures_contact(Figure a, Figure b);

/* When `a`, going by `move`, first touches `b`: from 0 to 1, or INFINITY if it never does. */
double figures_meet(Figure a, Point move, Figure b);

/* The contact at that time. */
Contact figures_contact_at(Figure a, Point move, Figure b, double time);

/* The figure with SKIN taken off all round. The result is only for use as `b` above. */
Figure figure_peeled(Figure figure, Figure against);
