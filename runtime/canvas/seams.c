#include "canvas/seams.h"

/* In pixels: what rounding does to a shared edge, and far too little to show. */
static const double SLACK = 1e-4;

/* Tests allowed in all, so that the cost stays in proportion to the path. */
enum { LEAST_BUDGET = 20000, BUDGET_A_POINT = 16 };

typedef struct {
  Point *points;
  int count;
  Bounds bounds;
} Contour;

static Contour contour_at(const Polygon *polygon, int index) {
  int start = index > 0 ? polygon->ends.items[index - 1] : 0;
  return (Contour){polygon->points.items + start, polygon->ends.items[index] - start, BOUNDS_NONE};
}

/* 1 or -1, or 0 if it has no area. */
static int winding_of(Contour contour) {
  double area = 0;
  for (int i = 2; i < contour.count; i++)
    area += point_cross(point_sub(contour.points[i - 1], contour.points[0]),
                        point_sub(contour.points[i], contour.points[0]));
  return (area > 0) - (area < 0);
}

static bool lies_behind(const Contour *contour, Point origin, Point normal, int64_t *budget) {
  for (int i = 0; i < contour->count; i++, --*budget)
    if (!(point_dot(point_sub(contour->points[i], origin), normal) <= SLACK)) return false;
  return true;
}

/* True if an edge of `own` has all of it on one side, and all of `other` on the other side. */
static bool has_parting_edge(const Contour *own, const Contour *other, int64_t *budget) {
  int winding = winding_of(*own);
  for (int i = 0, before = own->count - 1; i < own->count && --*budget > 0; before = i++) {
    Point from = own->points[before], along = point_sub(own->points[i], from);
    double length = point_length(along);
    if (length < SLACK || winding == 0) continue;
    Point outward = point_scale((Point){along.y, -along.x}, winding / length);
    if (lies_behind(other, from, point_scale(outward, -1), budget) &&
        lies_behind(own, from, outward, budget))
      return true;
  }
  return false;
}

static bool lies_well_inside(const Contour *inner, const Contour *outer) {
  return bounds_contain(outer->bounds, bounds_grown(inner->bounds, SLACK));
}

static bool are_apart(const Contour *a, const Contour *b, int64_t *budget) {
  Bounds inner = bounds_grown(a->bounds, -SLACK);
  if (!bounds_touch(inner, b->bounds)) return true;
  if (lies_well_inside(a, b) || lies_well_inside(b, a)) return false; /* most holes */
  *budget -= a->count + b->count;
  return has_parting_edge(a, b, budget) || has_parting_edge(b, a, budget);
}

static void reverse(Contour contour) {
  for (int first = 0, last = contour.count - 1; first < last; first++, last--) {
    Point kept = contour.points[first];
    contour.points[first] = contour.points[last];
    contour.points[last] = kept;
  }
}

static bool all_are_apart(const Contour *some, int count, const Contour *others, int other_count,
                          int64_t budget) {
  for (int i = 0; i < count; i++)
    for (int k = 0; k < other_count; k++)
      if (--budget < 0 || !are_apart(&some[i], &others[k], &budget)) return false;
  return true;
}

void seams_close(Polygon *polygon) {
  int count = polygon->ends.count, backward = 0;
  if (count < 2 || polygon->failed) return;
  bool has_forward = false;
  for (int i = 0; i < count; i++) {
    int winding = winding_of(contour_at(polygon, i));
    backward += winding < 0;
    has_forward |= winding > 0;
  }
  if (backward == 0 || !has_forward) return;

  Contour *contours = malloc(count * sizeof *contours); /* the backward ones first */
  polygon->failed = !contours;
  if (!contours) return;
  for (int i = 0, first = 0, last = count; i < count; i++) {
    Contour contour = contour_at(polygon, i);
    for (int k = 0; k < contour.count; k++)
      contour.bounds = bounds_including(contour.bounds, contour.points[k]);
    contours[winding_of(contour) < 0 ? first++ : --last] = contour;
  }
  int64_t budget = LEAST_BUDGET + (int64_t)BUDGET_A_POINT * polygon->points.count;
  if (all_are_apart(contours, backward, contours + backward, count - backward, budget))
    for (int i = 0; i < backward; i++) reverse(contours[i]);
  free(contours);
}
