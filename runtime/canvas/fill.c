#include "canvas/fill.h"

static void add_point(void *polygon, Point point) { polygon_add(polygon, point); }

HOT_PATH static void add_curve(void *polygon, const Cubic *piece, int steps) {
  const Cubic cubic = *piece;
  double step = 1.0 / max_int(steps, 1);
  for (int i = 1; i < steps; i++) polygon_add(polygon, cubic_point(&cubic, i * step));
  polygon_add(polygon, piece->p[3]);
}

static void end_contour(void *polygon, bool closed) { polygon_close(polygon); }

void fill_outline(Polygon *polygon, const Path *path, const Matrix *transform,
                  const Precision *precision) {
  static const PathVisitor methods = {add_point, add_point, add_curve, end_contour};
  path_visit(path, transform, precision, &methods, polygon);
}
