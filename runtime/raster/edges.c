#include "raster/edges.h"
#include <string.h>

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

/* Follows the corners from `at` for as long as they go down, or up. Returns where it stopped. */
static const Corner *add_chain(EdgeList *list, const Corner *at, const Corner *last,
                               int direction) {
  Edge *first = list->edges.items + list->edges.count, *next = first;
  int start_y = at->y;
  float left = at->x, right = at->x;
  for (; at < last && (at[1].y - at->y) * direction >= 0; at++) {
    Corner upper = at[direction < 0], lower = at[direction > 0];
    left = MIN(left, at[1].x);
    right = MAX(right, at[1].x);
    if (upper.y == lower.y) continue;
    *next++ = (Edge){upper.x, (lower.x - upper.x) / (float)(lower.y - upper.y), upper.y, lower.y};
  }
  list->edges.count += (int)(next - first);
  EdgeRun whole = {(int32_t)((direction > 0 ? first : next - 1) - list->edges.items),
                   min_int(start_y, at->y), max_int(start_y, at->y), (int16_t)direction,
                   (int16_t)direction};
  int index = list->chains.count++;
  list->chains.items[index] = (Chain){whole, left, right, index - 1};
  return at;
}

/* Starts from the highest corner, so that the first chain goes down and the last goes up. There is
 * room for the corners a second time. */
static bool add_contour(EdgeList *list, Corner *corners, int count) {
  int start = 0;
  for (int i = 1, highest = corners[0].y; i < count; i++) {
    start = corners[i].y < highest ? i : start;
    highest = min_int(highest, corners[i].y);
  }
  memcpy(corners + count, corners, (start + 1) * sizeof *corners);
  if (!ARRAY_RESERVE(&list->edges, count)) return false;
  const Corner *at = corners + start, *last = at + count;
  int first_chain = list->chains.count;
  while (at < last && at[1].y == at->y) at++;
  while (at < last) {
    if (!ARRAY_RESERVE(&list->chains, 2)) return false;
    at = add_chain(list, at, last, 1);
    at = add_chain(list, at, last, -1);
    list->chains.items[first_chain].previous = list->chains.count - 1;
  }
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
    if (!ARRAY_RESERVE(&list->corners, 2 * (is_inside ? count : MOST_CORNERS_A_LINE * count)))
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
