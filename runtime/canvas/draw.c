#include "canvas/draw.h"

#include "canvas/clip.h"
#include "canvas/compose.h"
#include "canvas/fill.h"
#include "canvas/twin.h"

/* Hit tests follow curves this much more closely than drawing does. */
static const double HIT_TEST_PIXEL = 0.02;

typedef struct {
  const Path *path;
  const Matrix *to_device;
} PlacedPath;

static PlacedPath place(const Canvas *canvas, const Path *path) {
  static const Matrix identity = {1, 0, 0, 1, 0, 0};
  return path ? (PlacedPath){path, &canvas->state.transform}
              : (PlacedPath){&canvas->path, &identity};
}

static bool is_singular(const Canvas *canvas) {
  return matrix_determinant(&canvas->state.transform) == 0;
}

static void check_outline(Canvas *canvas) {
  if (canvas->outline.failed) canvas->failure = OUT_OF_MEMORY;
  if (canvas->failure) polygon_clear(&canvas->outline);
}

static void trace_fill(Canvas *canvas, PlacedPath placed, Precision precision) {
  polygon_clear(&canvas->outline);
  fill_outline(&canvas->outline, placed.path, placed.to_device, &precision);
  check_outline(canvas);
}

static void trace_stroke(Canvas *canvas, const Path *path, Precision precision, bool is_hairline) {
  StrokeJob job = {&canvas->state.pen, MATRIX_IDENTITY,         canvas->state.transform,
                   precision,          &canvas->stroke_buffers, is_hairline};
  polygon_clear(&canvas->outline);
  if (path || matrix_invert(&canvas->state.transform, &job.path_to_pen))
    canvas->failure = stroke_outline(&canvas->outline, path ? path : &canvas->path, &job);
  check_outline(canvas);
}

static bool suits_ring(double radius) {
  return radius >= RING_MIN_RADIUS && radius <= RING_MAX_RADIUS;
}

RARE static Shape fill_shape(Canvas *canvas, const Path *path, FillRule rule) {
  PlacedPath placed = place(canvas, path);
  Bounds rect;
  Point centre;
  double radius = 0;
  if (path_is_circle(placed.path, placed.to_device, &centre, &radius) && radius <= RING_MAX_RADIUS)
    return shape_disc(centre, radius);
  if (path_is_rect(placed.path, placed.to_device, &rect)) return shape_rect(rect);
  trace_fill(canvas, placed, (Precision){1, compose_reach(canvas)});
  return shape_polygon(&canvas->outline, rule);
}

static Shape frame_around(Bounds r, const State *state) {
  double x = fabs(state->transform.a) * state->pen.width / 2,
         y = fabs(state->transform.d) * state->pen.width / 2;
  return (Shape){.kind = SHAPE_FRAME,
                 .bounds = {r.left - x, r.top - y, r.right + x, r.bottom + y},
                 .hole = {r.left + x, r.top + y, r.right - x, r.bottom - y}};
}

static bool is_within(Bounds bounds, double distance) {
  return bounds_contain((Bounds){-distance, -distance, distance, distance}, bounds);
}

/* One narrow line and any path of hairlines need no outline. False for other strokes. */
static bool narrow_stroke_shape(Canvas *canvas, const Path *path, Shape *shape) {
  const Matrix *transform = &canvas->state.transform;
  const Pen *pen = &canvas->state.pen;
  double width = pen->width * point_length((Point){transform->a, transform->b});
  if (!(width <= LINE_MAX_WIDTH) || !matrix_keeps_circles(transform)) return false;
  bool is_hairline = width <= HAIRLINE_MAX_WIDTH;
  /* On a hairline, a round cap looks like a box of its area. */
  double cap = width / 2 * (pen->cap == CAP_SQUARE ? 1 : pen->cap == CAP_ROUND ? PI / 4 : 0);
  PlacedPath placed = place(canvas, path);
  Point from, to;
  if (!pen->dashes && (is_hairline || pen->cap != CAP_ROUND) &&
      path_is_line(placed.path, placed.to_device, &from, &to)) {
    *shape = shape_line(from, to, width / 2, cap);
    if (from.x == to.x || from.y == to.y) *shape = shape_rect(shape->bounds);
    return is_within(bounds_between(from, to), LINE_MAX_DISTANCE);
  }
  if (!is_hairline || width < HAIRLINE_MIN_WIDTH) return false;
  Precision precision = {1, bounds_grown(compose_reach(canvas), width)};
  if (pen->dashes) {
    trace_stroke(canvas, path, precision, true);
  } else {
    polygon_clear(&canvas->outline);
    fill_centre_lines(&canvas->outline, placed.path, placed.to_device, &precision);
    if (canvas->outline.points.count > PATH_MAX_POINTS) canvas->failure = STROKE_TOO_LONG;
    check_outline(canvas);
  }
  *shape = shape_hairlines(&canvas->outline, width, cap);
  return canvas->outline.points.count == 0 || is_within(shape->bounds, HAIRLINE_MAX_DISTANCE);
}

static Shape stroke_shape(Canvas *canvas, const Path *path) {
  const State *state = &canvas->state;
  PlacedPath placed = place(canvas, path);
  Point centre;
  double radius = 0;
  if (path_is_circle(placed.path, placed.to_device, &centre, &radius) && !state->pen.dashes &&
      state->pen.cap != CAP_SQUARE && matrix_keeps_circles(&state->transform)) {
    double half = state->pen.width / 2 * matrix_largest_scale(&state->transform);
    if (suits_ring(radius - half) && suits_ring(radius + half))
      return shape_ring(centre, radius + half, radius - half);
  }
  Bounds rect;
  bool has_square_corners =
      state->pen.join == JOIN_MITER && state->pen.miter_limit >= 1.5 && !state->pen.dashes;
  if (has_square_corners && matrix_is_upright(&state->transform) && path_is_closed(placed.path) &&
      path_is_rect(placed.path, placed.to_device, &rect) && !bounds_is_empty(rect))
    return frame_around(rect, state);
  Shape narrow;
  if (narrow_stroke_shape(canvas, path, &narrow)) return narrow;
  trace_stroke(canvas, path, (Precision){1, compose_reach(canvas)}, false);
  return shape_polygon(&canvas->outline, FILL_NONZERO);
}

RARE static const Path *rect_path(Canvas *canvas, Point corner, Point size) {
  Path *path = &canvas->spare_path;
  path_clear(path);
  path_rect(path, &MATRIX_IDENTITY, corner, size);
  canvas->failure = path->failure;
  path->failure = NULL;
  return path;
}

static inline Shape rect_shape(Canvas *canvas, Bounds rect) {
  const Matrix *transform = &canvas->state.transform;
  Point corner = {rect.left, rect.top}, far = {rect.right, rect.bottom};
  if (matrix_keeps_rects(transform))
    return shape_rect(
        bounds_between(matrix_apply(transform, corner), matrix_apply(transform, far)));
  return fill_shape(canvas, rect_path(canvas, corner, point_sub(far, corner)), FILL_NONZERO);
}

/* With no style, it clears the shape. */
static void draw_on_twin(Canvas *twin, Shape shape, const Style *style) {
  twin_snap(twin, &shape);
  if (style) compose(twin, &shape, style);
  else compose_clear(twin, &shape);
}

RARE static void draw_rect_on_twin(Canvas *canvas, Bounds rect, bool clears) {
  Canvas *twin = twin_of(canvas);
  if (twin) draw_on_twin(twin, rect_shape(twin, rect), clears ? NULL : &twin->state.fill);
}

HOT_PATH void canvas_fill_rect(Canvas *canvas, Bounds rect) {
  if (bounds_is_empty(rect) || is_singular(canvas)) return;
  if (canvas->twin_scale > 0) draw_rect_on_twin(canvas, rect, false);
  Shape shape = rect_shape(canvas, rect);
  compose(canvas, &shape, &canvas->state.fill);
}

void canvas_fill_disc(Canvas *canvas, Point centre, double radius) {
  Canvas *twin = twin_of(canvas);
  if (twin) {
    Shape large = shape_disc(point_scale(centre, twin->scale), radius * twin->scale);
    compose(twin, &large, &twin->state.fill);
  }
  Shape shape = shape_disc(centre, radius);
  compose(canvas, &shape, &canvas->state.fill);
}

void canvas_clear_rect(Canvas *canvas, Bounds rect) {
  draw_rect_on_twin(canvas, rect, true);
  Shape shape = rect_shape(canvas, rect);
  compose_clear(canvas, &shape);
}

void canvas_stroke_rect(Canvas *canvas, Point corner, Point size) {
  if (size.x != 0 || size.y != 0) canvas_stroke(canvas, rect_path(canvas, corner, size));
}

static bool has_nothing_to_draw(const Canvas *canvas, const Path *path) {
  return place(canvas, path).path->verbs.count == 0 || is_singular(canvas);
}

void canvas_fill(Canvas *canvas, const Path *path, FillRule rule) {
  if (has_nothing_to_draw(canvas, path)) return;
  Canvas *twin = twin_with_path(canvas, path);
  if (twin) draw_on_twin(twin, fill_shape(twin, path, rule), &twin->state.fill);
  Shape shape = fill_shape(canvas, path, rule);
  compose(canvas, &shape, &canvas->state.fill);
}

void canvas_stroke(Canvas *canvas, const Path *path) {
  if (has_nothing_to_draw(canvas, path)) return;
  Canvas *twin = twin_with_path(canvas, path);
  if (twin) draw_on_twin(twin, stroke_shape(twin, path), &twin->state.stroke);
  Shape shape = stroke_shape(canvas, path);
  compose(canvas, &shape, &canvas->state.stroke);
}

static void clip_twin(Canvas *canvas, const Path *path, FillRule rule) {
  Canvas *twin = twin_with_path(canvas, path);
  if (!twin) return;
  Shape shape = fill_shape(twin, path, rule);
  twin_snap(twin, &shape);
  clip_narrow(&twin->state, &twin->target, &shape);
  twin_keep_clip(canvas);
}

void canvas_clip(Canvas *canvas, const Path *path, FillRule rule) {
  Shape shape = fill_shape(canvas, path, rule);
  if (!shape_is_box(&shape)) {
    Box box = box_intersect(canvas->state.clip.box, box_around(shape.bounds));
    double memory = box_is_empty(box) ? 0 : (double)box_width(box) * box_height(box);
    if (shape.kind == SHAPE_POLYGON) memory += (double)sizeof(Point) * canvas->outline.points.count;
    if (canvas->saved.count > 0) memory += canvas->saved.items[canvas->saved.count - 1].clip_memory;
    if (memory > MOST_CLIP_MEMORY) {
      canvas->failure =
          "the saved clips take too much memory (at most 1 GB); is a restore missing?";
      return;
    }
    canvas->state.clip_memory = memory;
    clip_twin(canvas, path, rule);
  }
  clip_narrow(&canvas->state, &canvas->target, &shape);
}

static Precision hit_precision(Point point) {
  return (Precision){HIT_TEST_PIXEL, bounds_grown(bounds_between(point, point), HIT_TEST_PIXEL)};
}

bool canvas_is_in_path(Canvas *canvas, const Path *path, Point point, FillRule rule) {
  trace_fill(canvas, place(canvas, path), hit_precision(point));
  return !is_singular(canvas) && polygon_contains(&canvas->outline, point, rule);
}

bool canvas_is_in_stroke(Canvas *canvas, const Path *path, Point point) {
  trace_stroke(canvas, path, hit_precision(point), false);
  return polygon_contains(&canvas->outline, point, FILL_NONZERO);
}

/* Where `part` of `from` lands when `from` is stretched onto `to`. */
static Bounds map_part(Bounds part, Bounds from, Bounds to) {
  double x = (to.right - to.left) / (from.right - from.left);
  double y = (to.bottom - to.top) / (from.bottom - from.top);
  return (Bounds){to.left + (part.left - from.left) * x, to.top + (part.top - from.top) * y,
                  to.right + (part.right - from.right) * x,
                  to.bottom + (part.bottom - from.bottom) * y};
}

HOT_PATH void canvas_draw_image(Canvas *canvas, Surface *image, Bounds source, Bounds destination) {
  const State *state = &canvas->state;
  Bounds whole = bounds_of_box(surface_box(image));
  if (!bounds_contain(whole, source)) {
    Bounds part = bounds_intersect(source, whole);
    destination = map_part(part, source, destination);
    source = part;
  }
  if (bounds_is_empty(source) || bounds_is_empty(destination) || is_singular(canvas)) return;
  Shape shape =
      shape_image(image, source, destination, &state->transform, state->smoothing.enabled);
  compose(canvas, &shape, NULL);
}
