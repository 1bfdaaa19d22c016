#include "canvas/curve.h"

enum { MOST_STEPS = 48, DEEPEST_DIVISION = 48 };

Point cubic_point(const Cubic *cubic, double t) {
  const Point *p = cubic->p;
  double s = 1 - t;
  Point ends = point_along(point_scale(p[0], s * s * s), p[3], t * t * t);
  return point_along(ends, point_between(p[1], p[2], t), 3 * s * t);
}

Point cubic_direction(const Cubic *cubic, double t) {
  const Point *p = cubic->p;
  Point a = point_sub(p[1], p[0]), b = point_sub(p[2], p[1]), c = point_sub(p[3], p[2]);
  Point direction = point_between(point_between(a, b, t), point_between(b, c, t), t);
  /* Where the derivative is zero, at a cusp or a control point on an end, use the second one. */
  double negligible = 1e-18 * (point_dot(a, a) + point_dot(b, b) + point_dot(c, c));
  if (point_dot(direction, direction) <= negligible) {
    Point bend = point_between(point_sub(b, a), point_sub(c, b), t);
    direction = point_scale(bend, t == 1 ? -1 : 1);
  }
  if (point_dot(direction, direction) <= negligible) direction = point_sub(p[3], p[0]);
  return point_unit(direction);
}

Cubic cubic_from_quadratic(Point from, Point control, Point to) {
  return (Cubic){
      {from, point_between(from, control, 2.0 / 3), point_between(to, control, 2.0 / 3), to}};
}

static Point ellipse_offset(Ellipse ellipse, Point direction) {
  return point_along(point_scale(ellipse.u, direction.x), ellipse.v, direction.y);
}

int arc_to_cubics(Ellipse ellipse, double sweep, Cubic cubics[ARC_MOST_CUBICS]) {
  int count =
      max_int(1, min_int(ceil_to_int(fabs(sweep) / TAU * ARC_MOST_CUBICS - 1e-9), ARC_MOST_CUBICS));
  /* Circles and rounded corners are made of eighths of a turn. */
  const double tan_32nd = 0.19891236737965800691, cos_8th = 0.70710678118654752440;
  bool is_eighth = fabs(sweep / count - TAU / 8) < 1e-14;
  double handle = 4.0 / 3 * (is_eighth ? tan_32nd : maths_tan(sweep / count / 4));
  Matrix turn = is_eighth ? (Matrix){cos_8th, cos_8th, -cos_8th, cos_8th, 0, 0}
                          : matrix_rotation(sweep / count);
  Point from = {1, 0};
  for (int i = 0; i < count; i++) {
    Point to = matrix_apply_to_vector(&turn, from);
    Point on_circle[4] = {from, point_along(from, (Point){-from.y, from.x}, handle),
                          point_along(to, (Point){to.y, -to.x}, handle), to};
    for (int k = 0; k < 4; k++)
      cubics[i].p[k] = point_add(ellipse.centre, ellipse_offset(ellipse, on_circle[k]));
    from = to;
  }
  return count;
}

/* De Casteljau subdivision at t = 0.5. */
static void halve(const Cubic *cubic, Cubic *first, Cubic *second) {
  const Point *p = cubic->p;
  Point a = point_between(p[0], p[1], 0.5), b = point_between(p[1], p[2], 0.5);
  Point c = point_between(p[2], p[3], 0.5);
  Point ab = point_between(a, b, 0.5), bc = point_between(b, c, 0.5);
  Point middle = point_between(ab, bc, 0.5);
  *first = (Cubic){{p[0], a, ab, middle}};
  *second = (Cubic){{middle, bc, c, p[3]}};
}

/* Wang's formula. A small curve gets a finer tolerance, or a dot would lose much of its area. */
static double steps_needed(const Cubic *cubic, Bounds hull, double pixel) {
  const Point *p = cubic->p;
  double size = max_double(hull.right - hull.left, hull.bottom - hull.top);
  double tolerance = clamp(size / 50, 0.002 * pixel, 0.08 * pixel);
  Point one = point_along(point_add(p[0], p[2]), p[1], -2);
  Point other = point_along(point_add(p[1], p[3]), p[2], -2);
  return sqrt(0.75 * sqrt(max_double(point_dot(one, one), point_dot(other, other))) / tolerance);
}

void cubic_divide(const Cubic *cubic, const Precision *precision, VisitPiece *visit,
                  void *visitor) {
  /* Pieces still to come, the next one last. */
  Cubic pending[DEEPEST_DIVISION];
  pending[0] = *cubic;
  int divisions_left = 4096; /* enough for any curve that crosses a canvas */
  for (int count = 1; count > 0;) {
    Cubic piece = pending[--count];
    Bounds hull = bounds_union(bounds_between(piece.p[0], piece.p[1]),
                               bounds_between(piece.p[2], piece.p[3]));
    double steps = steps_needed(&piece, hull, precision->pixel);
    if (!bounds_touch(hull, precision->visible) || !isfinite(steps)) {
      visit(visitor, &piece, 0);
    } else if (steps <= MOST_STEPS || count + 2 > DEEPEST_DIVISION || divisions_left-- <= 0) {
      visit(visitor, &piece, (int)min_double(steps, MOST_STEPS) + 1);
    } else {
      halve(&piece, &pending[count + 1], &pending[count]);
      count += 2;
    }
  }
}
