#include "raster/edges.h"

typedef struct {
  Edge *next;
  Bounds limits; /* with x counted as the edges count it */
} EdgeWriter;

typedef struct {
  float x;
  int32_t y;
} Corner;

static Corner corner_at(const EdgeWriter *writer, Point p) {
  Bounds limits = writer->limits;
  return (Corner){(float)clamp(p.x, limits.left, limits.right),
                  (int32_t)(clamp(p.y, limits.top, limits.bottom) * EDGE_STEPS + 0.5)};
}

static void add_edge(EdgeWriter *writer, Corner from, Corner to) {
  if (from.y == to.y) return;
  bool falls = from.y < to.y;
  *writer->next++ = (Edge){.x = falls ? from.x : to.x,
                           .slope = (to.x - from.x) / (float)(to.y - from.y),
                           .top = min_int(from.y, to.y),
                           .bottom = max_int(from.y, to.y),
                           .winding = falls ? 1 : -1};
}

/* Interpolates from the nearer end, which stays exact when the other one is very far away. */
static double interpolate(double at, double from, double to, double from_value, double to_value) {
  double slope = (to_value - from_value) / (to - from);
  return fabs(at - from) < fabs(at - to) ? from_value + (at - from) * slope
                                         : to_value + (at - to) * slope;
}

/* What lies beside the box still winds around the pixels in it, so it is projected onto the side.
 */
static void add_clipped(EdgeWriter *writer, Point from, Point to) {
  Bounds limits = writer->limits;
  Point start = {from.x, clamp(from.y, limits.top, limits.bottom)};
  Point end = {to.x, clamp(to.y, limits.top, limits.bottom)};
  if (start.y == end.y) return;
  if (start.y != from.y) start.x = interpolate(start.y, from.y, to.y, from.x, to.x);
  if (end.y != to.y) end.x = interpolate(end.y, from.y, to.y, from.x, to.x);

  Corner last = corner_at(writer, start);
  bool rightwards = start.x < end.x;
  for (int i = 0; i < 2; i++) {
    double side = (i == 0) == rightwards ? limits.left : limits.right;
    if ((start.x < side) == (end.x < side)) continue;
    Point crossing = {side, interpolate(side, start.x, end.x, start.y, end.y)};
    Corner corner = corner_at(writer, crossing);
    add_edge(writer, last, corner);
    last = corner;
  }
  add_edge(writer, last, corner_at(writer, end));
}

HOT_PATH int edges_build(Edge *edges, const Shape *shape, Point origin, Box box) {
  const Polygon *polygon = shape->polygon.outline;
  int first_column = box.left / EDGE_ALIGNMENT * EDGE_ALIGNMENT;
  origin.x += first_column;
  EdgeWriter writer = {edges, bounds_moved(bounds_of_box(box), -first_column, 0)};
  bool is_inside = bounds_contain(writer.limits, bounds_moved(shape->bounds, -origin.x, -origin.y));

  for (int contour = 0, start = 0; contour < polygon->ends.count; contour++) {
    int end = polygon->ends.items[contour];
    if (end == start) continue;
    Point from = point_sub(polygon->points.items[end - 1], origin);
    Corner last = corner_at(&writer, from);
    for (; start < end; start++) {
      Point to = point_sub(polygon->points.items[start], origin);
      Corner corner = corner_at(&writer, to);
      if (is_inside) add_edge(&writer, last, corner);
      else add_clipped(&writer, from, to);
      from = to;
      last = corner;
    }
  }
  return (int)(writer.next - edges);
}
