#include "canvas/path.h"

static void add_point(void *bounds, const Point *point) {
  *(Bounds *)bounds = bounds_including(*(Bounds *)bounds, *point);
}

static void add_curve(void *bounds, const Cubic *curve, int steps) {
  enum { SAMPLES = 32 };
  add_point(bounds, &curve->p[3]);
  if (bounds_contain(*(Bounds *)bounds, bounds_between(curve->p[1], curve->p[2]))) return;
  for (int i = 1; i < SAMPLES; i++) {
    Point point = cubic_point(curve, (double)i / SAMPLES);
    add_point(bounds, &point);
  }
}

static void add_nothing(void *bounds, bool closed) {}

Bounds path_bounds(const Path *path) {
  static const PathVisitor methods = {add_point, add_point, add_curve, add_nothing};
  static const Precision whole_curves = {1e30, {-1e30, -1e30, 1e30, 1e30}};
  Bounds bounds = BOUNDS_NONE;
  path_visit(path, &MATRIX_IDENTITY, &whole_curves, &methods, &bounds);
  return bounds;
}
