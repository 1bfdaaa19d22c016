#include "raster/shape.h"

Shape shape_ring(Point centre, double outer, double inner) {
  return (Shape){.kind = SHAPE_RING,
                 .bounds = bounds_grown(bounds_between(centre, centre), outer),
                 .ring = {centre, outer, inner}};
}

/* Antialiasing by signed distance covers pi / 12 too much area, so the radius is reduced to match.
 * A disc that is up to two pixels wide looks the same as a square of its area. */
Shape shape_disc(Point centre, double radius) {
  const double tiny = 1.1;
  if (radius > tiny) return shape_ring(centre, sqrt(radius * radius - 1.0 / 12), 0);
  return shape_rect(bounds_grown(bounds_between(centre, centre), radius * sqrt(PI) / 2));
}

/* One of no length is empty. */
Shape shape_line(Point from, Point to, double radius, double cap_length) {
  Point whole = point_sub(to, from);
  double length = point_length(whole);
  Shape shape = shape_rect(BOUNDS_NONE);
  if (!(length > 1e-11 * (fabs(to.x) + fabs(to.y)))) return shape;
  shape.kind = SHAPE_LINE;
  Point centre = shape.line.centre = point_along(from, whole, 0.5);
  Point along = shape.line.along = point_scale(whole, 1 / length);
  double half = shape.line.half_length = length / 2 + cap_length;
  shape.line.radius = radius;
  Point reach = {fabs(along.x) * half + fabs(along.y) * radius,
                 fabs(along.y) * half + fabs(along.x) * radius};
  shape.bounds = bounds_between(point_sub(centre, reach), point_add(centre, reach));
  return shape;
}

static Bounds bounds_of_points(const Polygon *polygon) {
  Bounds bounds = BOUNDS_NONE;
  for (int i = 0; i < polygon->points.count; i++)
    bounds = bounds_including(bounds, polygon->points.items[i]);
  return bounds;
}

Shape shape_hairlines(const Polygon *lines, double width, double cap_length) {
  Shape shape = shape_rect(bounds_grown(bounds_of_points(lines), width));
  shape.kind = SHAPE_HAIRLINES;
  shape.hairlines.lines = lines;
  shape.hairlines.width = width;
  shape.hairlines.cap_length = cap_length;
  return shape;
}

Shape shape_polygon(const Polygon *outline, FillRule rule) {
  Shape shape = shape_rect(bounds_of_points(outline));
  shape.kind = SHAPE_POLYGON;
  shape.polygon.outline = outline;
  shape.polygon.rule = rule;
  shape.polygon.is_simple = false;
  return shape;
}

Shape shape_masks(const PlacedMask *masks, int count) {
  Box all = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
  for (int i = 0; i < count; i++) {
    Box box = box_moved(surface_box(masks[i].surface), masks[i].x, masks[i].y);
    all = (Box){min_int(all.left, box.left), min_int(all.top, box.top),
                max_int(all.right, box.right), max_int(all.bottom, box.bottom)};
  }
  Shape shape = shape_rect(count > 0 ? bounds_of_box(all) : BOUNDS_NONE);
  shape.kind = SHAPE_MASKS;
  shape.masks.items = masks;
  shape.masks.count = count;
  return shape;
}

Shape shape_image(Surface *surface, Bounds source, Bounds destination, const Matrix *transform,
                  bool smooth) {
  Shape shape;
  shape.kind = SHAPE_IMAGE;
  shape.image.surface = surface;
  shape.image.source = source;
  shape.image.readable = image_source_box(source);
  shape.image.is_inset = false;
  shape.image.smooth = smooth;

  Point size = {destination.right - destination.left, destination.bottom - destination.top};
  Point across = {transform->a * size.x, transform->b * size.x};
  Point down = {transform->c * size.y, transform->d * size.y};
  Point corner = matrix_apply(transform, (Point){destination.left, destination.top});
  Point source_size = {source.right - source.left, source.bottom - source.top};
  Matrix *m = &shape.image.to_source;
  if (matrix_is_upright(transform)) {
    shape.bounds = bounds_between(corner, (Point){corner.x + across.x, corner.y + down.y});
    *m = matrix_scaling(source_size.x / across.x, source_size.y / down.y);
  } else {
    shape.bounds = matrix_apply_to_bounds(transform, destination);
    Point scale = point_scale(source_size, 1 / point_cross(across, down));
    *m = (Matrix){
        down.y * scale.x, -across.y * scale.y, -down.x * scale.x, across.x * scale.y, 0, 0};
  }
  Point shift = matrix_apply_to_vector(m, corner);
  m->e = source.left - shift.x;
  m->f = source.top - shift.y;
  if (!isfinite(m->e + m->f)) shape.bounds = BOUNDS_NONE;

  /* Hard edges let neighbouring tiles meet without a seam, as they do in browsers. */
  shape.image.soft_border = !matrix_keeps_rects(transform) ||
                            shape.bounds.right - shape.bounds.left < 0.999 ||
                            shape.bounds.bottom - shape.bounds.top < 0.999;
  return shape;
}

Shape shape_whole_image(Surface *surface, int x, int y) {
  Bounds whole = bounds_of_box(surface_box(surface));
  return shape_image(surface, whole, bounds_moved(whole, x, y), &MATRIX_IDENTITY, false);
}

Box image_source_box(Bounds source) {
  /* The slack keeps a cell whose edge was computed as 31.9999999 out of its neighbour. */
  const double slack = 1e-6;
  Box box = {(int)(source.left + slack), (int)(source.top + slack),
             (int)(source.right + (1 - slack)), (int)(source.bottom + (1 - slack))};
  return box_is_empty(box) ? box_around(source) : box;
}

Box image_needed_box(const Shape *shape, Bounds visible) {
  Bounds shown = bounds_grown(bounds_intersect(shape->bounds, visible), 1);
  Box all = shape->image.readable;
  Box needed = box_intersect(
      all, box_around(bounds_grown(matrix_apply_to_bounds(&shape->image.to_source, shown), 2)));
  return box_is_empty(needed) ? all : needed;
}

bool shape_is_box(const Shape *shape) {
  if (shape->kind == SHAPE_IMAGE) return !shape->image.soft_border;
  return shape->kind == SHAPE_RECT && bounds_are_whole(shape->bounds);
}

void polygon_close(Polygon *polygon) {
  if (!polygon->failed && !ARRAY_PUSH(&polygon->ends, polygon->points.count))
    polygon->failed = true;
}

bool polygon_copy(Polygon *empty, const Polygon *from) {
  if (!ARRAY_RESERVE(&empty->points, from->points.count) ||
      !ARRAY_RESERVE(&empty->ends, from->ends.count))
    return false;
  empty->points.count = from->points.count;
  empty->ends.count = from->ends.count;
  for (int i = 0; i < from->points.count; i++) empty->points.items[i] = from->points.items[i];
  for (int i = 0; i < from->ends.count; i++) empty->ends.items[i] = from->ends.items[i];
  return true;
}

void polygon_clear(Polygon *polygon) {
  polygon->points.count = polygon->ends.count = 0;
  polygon->failed = false;
}

void polygon_free(Polygon *polygon) {
  ARRAY_FREE(&polygon->points);
  ARRAY_FREE(&polygon->ends);
}

bool polygon_contains(const Polygon *polygon, Point point, FillRule rule) {
  const double slack = 1e-9;
  int winding = 0;
  for (int contour = 0, start = 0; contour < polygon->ends.count; contour++) {
    int end = polygon->ends.items[contour];
    for (int i = start, before = end - 1; i < end; before = i++) {
      Point from = polygon->points.items[before], to = polygon->points.items[i];
      if (max_double(from.y, to.y) < point.y - slack || min_double(from.y, to.y) > point.y + slack)
        continue;
      Point along = point_sub(to, from);
      double side = point_cross(along, point_sub(point, from));
      if (bounds_touch(bounds_grown(bounds_between(from, to), slack),
                       bounds_between(point, point)) &&
          fabs(side) <= slack * point_length(along))
        return true;
      if (from.y <= point.y && to.y > point.y && side > 0) winding++;
      if (to.y <= point.y && from.y > point.y && side < 0) winding--;
    }
    start = end;
  }
  return rule == FILL_EVENODD ? winding % 2 != 0 : winding != 0;
}
