#include "canvas/fill.h"

static void add_point(void *polygon, Point point) { polygon_add(polygon, point); }

static void add_curve(void *polygon, const Cubic *piece, int steps) {
  for (int i = 1; i < steps; i++) polygon_add(polygon, cubic_point(piece, (double)i / steps));
  polygon_add(polygon, piece->p[3]);
}

static void end_contour(void *polygon, bool closed) { polygon_close(polygon); }

void fill_outline(Polygon *polygon, const Path *path, const Matrix *transform,
                  const Precision *precision) {
  static const PathVisitor methods = {add_point, add_point, add_curve, end_contour};
  path_visit(path, transform, precision, &methods, polygon);
}
