#include "canvas/fill.h"

static void add_point(void *polygon, const Point *point) { polygon_add(polygon, *point); }

/* Evaluates the cubic by Horner's rule. */
static void add_curve(void *visitor, const Cubic *piece, int steps) {
  Polygon *polygon = visitor;
  if (polygon->failed || !ARRAY_RESERVE(&polygon->points, steps + 1)) {
    polygon->failed = true;
    return;
  }
  const Point *p = piece->p;
  Point start = p[0], first = point_scale(point_sub(p[1], start), 3),
        middle = point_scale(point_sub(p[2], p[1]), 3);
  Point second = point_sub(middle, first), third = point_sub(point_sub(p[3], start), middle);
  Point *next = polygon->points.items + polygon->points.count;
  double step = 1.0 / max_int(steps, 1), t = step;
  for (int i = 1; i < steps; i++) {
    *next++ = point_along(start, point_along(first, point_along(second, third, t), t), t);
    t += step;
  }
  *next++ = p[3];
  polygon->points.count = (int)(next - polygon->points.items);
}

static void end_contour(void *polygon, bool closed) { polygon_close(polygon); }

void fill_outline(Polygon *polygon, const Path *path, const Matrix *transform,
                  const Precision *precision) {
  static const PathVisitor methods = {add_point, add_point, add_curve, end_contour};
  path_visit(path, transform, precision, &methods, polygon);
}

/* Leaves out a line of no length, which would hide that the next one has a cap. */
static void add_line(void *visitor, const Point *to) {
  Polygon *lines = visitor;
  if (!lines->failed && !point_equal(lines->points.items[lines->points.count - 1], *to))
    polygon_add(lines, *to);
}

static void end_line(void *visitor, bool closed) {
  Polygon *lines = visitor;
  int first = lines->ends.count > 0 ? lines->ends.items[lines->ends.count - 1] : 0;
  if (closed && !lines->failed) add_line(lines, &lines->points.items[first]);
  polygon_close(lines);
}

void fill_centre_lines(Polygon *lines, const Path *path, const Matrix *transform,
                       const Precision *precision) {
  static const PathVisitor methods = {add_point, add_line, add_curve, end_line};
  path_visit(path, transform, precision, &methods, lines);
}
