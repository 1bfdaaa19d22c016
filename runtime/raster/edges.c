#include "raster/edges.h"

/* NaN too ends up inside the limits. */
static Corner corner_at(Point p, Bounds limits) {
  return (Corner){(float)clamp(p.x, limits.left, limits.right),
                  (int32_t)(clamp(p.y, limits.top, limits.bottom) * EDGE_STEPS + 0.5)};
}

typedef struct {
  Corner *first, *next;
  Bounds limits;
} Clipper;

/* A walk along a side of the box becomes one edge, so what is out of sight costs nothing later. */
static void add_clamped(Clipper *clipper, Point p) {
  Corner corner = corner_at(p, clipper->limits);
  Corner *next = clipper->next;
  if (next - clipper->first >= 2 && next[-1].x == corner.x && next[-2].x == corner.x) next--;
  *next = corner;
  clipper->next = next + 1;
}

/* Interpolates from the nearer end, which stays exact when the other one is very far away. */
static double interpolate(double at, double from, double to, double from_value, double to_value) {
  double slope = (to_value - from_value) / (to - from);
  return fabs(at - from) < fabs(at - to) ? from_value + (at - from) * slope
                                         : to_value + (at - to) * slope;
}

enum { MOST_CORNERS_A_LINE = 4 };

/* What lies beside the box still winds around the pixels in it, so it is projected onto the side.
 */
static void add_clipped(Clipper *clipper, Point from, Point to) {
  Bounds limits = clipper->limits;
  Point start = {from.x, clamp(from.y, limits.top, limits.bottom)};
  Point end = {to.x, clamp(to.y, limits.top, limits.bottom)};
  if (start.y == end.y) {
    if (end.y == to.y) add_clamped(clipper, to);
    return;
  }
  if (start.y != from.y) {
    start.x = interpolate(start.y, from.y, to.y, from.x, to.x);
    add_clamped(clipper, start);
  }
  if (end.y != to.y) end.x = interpolate(end.y, from.y, to.y, from.x, to.x);
  bool rightwards = start.x < end.x;
  for (int i = 0; i < 2; i++) {
    double side = (i == 0) == rightwards ? limits.left : limits.right;
    if ((start.x < side) != (end.x < side))
      add_clamped(clipper, (Point){side, interpolate(side, start.x, end.x, start.y, end.y)});
  }
  add_clamped(clipper, end);
}

RARE static int clip_contour(Corner *corners, const Point *points, int count, Point origin,
                             Bounds limits) {
  Clipper clipper = {corners, corners, limits};
  for (int i = 0, before = count - 1; i < count; before = i++)
    add_clipped(&clipper, point_sub(points[before], origin), point_sub(points[i], origin));
  return (int)(clipper.next - corners);
}

static bool add_chain(EdgeList *list, int begin, int end, int direction) {
  const Edge *edges = list->edges.items;
  int first = direction > 0 ? begin : end - 1, last = begin + end - 1 - first;
  EdgeRun whole = {first, edges[first].top, edges[last].bottom, (int16_t)direction,
                   (int16_t)direction};
  Chain chain = {whole, list->chains.count - 1};
  return ARRAY_PUSH(&list->chains, chain);
}

/* Starts from the highest corner, so that the first chain goes down and the last goes up. */
static bool add_contour(EdgeList *list, const Corner *corners, int count) {
  int at = 0;
  for (int i = 1, highest = corners[0].y; i < count; i++) {
    at = corners[i].y < highest ? i : at;
    highest = min_int(highest, corners[i].y);
  }
  if (!ARRAY_RESERVE(&list->edges, count)) return false;
  Edge *edges = list->edges.items;
  int first_chain = list->chains.count, begin = list->edges.count, end = begin, direction = 1;
  for (int i = 0; i < count; i++) {
    Corner from = corners[at], to = corners[at = at + 1 < count ? at + 1 : 0];
    int fall = to.y - from.y;
    if (fall * direction <= 0) {
      if (fall == 0) continue;
      if (!add_chain(list, begin, end, direction)) return false;
      begin = end;
      direction = -direction;
    }
    Corner upper = direction > 0 ? from : to;
    edges[end++] =
        (Edge){upper.x, (to.x - from.x) / (float)fall, upper.y, upper.y + fall * direction};
  }
  if (end == begin) return true;
  if (!add_chain(list, begin, end, direction)) return false;
  list->chains.items[first_chain].previous = list->chains.count - 1;
  list->edges.count = end;
  return true;
}

HOT_PATH bool edge_list_build(EdgeList *list, const Shape *shape, Point origin, Box box) {
  const Polygon *polygon = shape->polygon.outline;
  int first_column = box.left / EDGE_ALIGNMENT * EDGE_ALIGNMENT;
  origin.x += first_column;
  Bounds limits = bounds_moved(bounds_of_box(box), -first_column, 0);
  bool is_inside = bounds_contain(limits, bounds_moved(shape->bounds, -origin.x, -origin.y));

  list->edges.count = list->chains.count = 0;
  for (int contour = 0, start = 0; contour < polygon->ends.count; contour++) {
    const Point *points = polygon->points.items + start;
    int count = polygon->ends.items[contour] - start;
    start += count;
    if (!ARRAY_RESERVE(&list->corners, is_inside ? count : MOST_CORNERS_A_LINE * count))
      return false;
    Corner *corners = list->corners.items;
    if (!is_inside) count = clip_contour(corners, points, count, origin, limits);
    for (int i = 0; is_inside && i < count; i++)
      corners[i] = corner_at(point_sub(points[i], origin), limits);
    if (count > 2 && !add_contour(list, corners, count)) return false;
  }
  return true;
}

void edge_list_free(EdgeList *list) {
  ARRAY_FREE(&list->edges);
  ARRAY_FREE(&list->chains);
  ARRAY_FREE(&list->corners);
}
