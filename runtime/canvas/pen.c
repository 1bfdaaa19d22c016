#include "canvas/pen.h"

static Point left_of(Point direction) { return (Point){direction.y, -direction.x}; }

static void put(Stroker *stroker, Point point) {
  polygon_add(stroker->polygon, matrix_apply(&stroker->job->pen_to_device, point));
}

/* `offset` is in radii of the pen. */
static void put_offset(Stroker *stroker, Point at, Point offset) {
  put(stroker, point_along(at, offset, stroker->radius));
}

/* The points strictly between two directions, clockwise and at most half a turn apart. */
static void put_turn(Stroker *stroker, Point at, Point from, Point to) {
  Point step = stroker->turn_step;
  if (point_dot(from, from) * point_dot(to, to) < 0.5) return; /* a direction lost to rounding */
  while (point_dot(from, to) < step.x && point_cross(from, to) > -step.y) {
    from = (Point){from.x * step.x - from.y * step.y, from.x * step.y + from.y * step.x};
    put_offset(stroker, at, from);
  }
}

/* How far the line runs straight between two vertices. */
static double straight_length(const Vertex *from, const Vertex *to) {
  return point_equal(from->out, to->in) ? point_dot(point_sub(to->at, from->at), to->in) : 0;
}

static void put_join(Stroker *stroker, const Vertex *before, const Vertex *vertex,
                     const Vertex *after) {
  const Pen *pen = stroker->job->pen;
  Point at = vertex->at, in = left_of(vertex->in), out = left_of(vertex->out);
  double cosine = point_dot(in, out), sine = point_cross(in, out);
  if (cosine > 0 && fabs(sine) * stroker->radius < 0.02 * stroker->precision.pixel) {
    put_offset(stroker, at, out);
    return;
  }
  Point miter = point_scale(point_add(in, out), 1 / (1 + cosine));
  LineJoin join = vertex->is_corner ? pen->join : JOIN_ROUND;
  bool is_inner = sine < 0, has_miter;
  if (is_inner) {
    double room = min_double(straight_length(before, vertex), straight_length(vertex, after)) / 2;
    has_miter = -sine * stroker->radius <= room * min_double(1, 1 + cosine);
  } else {
    has_miter = join == JOIN_MITER && pen->miter_limit * pen->miter_limit * (1 + cosine) >= 2;
  }
  if (has_miter && is_inner) {
    put_offset(stroker, at, miter);
    return;
  }
  /* A curve does not run along the miter's sides, so it needs their ends. */
  if (!has_miter || !point_equal(before->out, vertex->in)) put_offset(stroker, at, in);
  if (has_miter) put_offset(stroker, at, miter);
  else if (is_inner) put(stroker, at);
  else if (join == JOIN_ROUND) put_turn(stroker, at, in, out);
  if (!has_miter || !point_equal(vertex->out, after->in)) put_offset(stroker, at, out);
}

/* Inside a bend tighter than the pen, the offset curve runs backwards, and encloses a triangle of
 * winding -1 that would cut a hole. Going round it twice the other way makes that +1. */
static void mend_tight_bend(Stroker *stroker, const Vertex *from, const Vertex *to) {
  Point first = left_of(from->out), second = left_of(to->in), chord = point_sub(to->at, from->at);
  Point a = point_along(from->at, first, stroker->radius),
        b = point_along(to->at, second, stroker->radius);
  if (point_dot(point_sub(b, a), point_add(from->out, to->in)) >= 0) return;
  double sine = point_cross(first, second);
  if (sine >= 0) return;
  Point crossing =
      point_along(from->at, first, clamp(point_cross(chord, second) / sine, 0, stroker->radius));
  Point detour[] = {crossing, b, a, crossing};
  for (int i = 0; i < COUNT_OF(detour); i++) put(stroker, detour[i]);
}

static void put_cap(Stroker *stroker, Point at, Point direction) {
  Point left = left_of(direction), right = point_scale(left, -1);
  put_offset(stroker, at, left);
  if (stroker->job->pen->cap == CAP_ROUND) {
    put_turn(stroker, at, left, direction);
    put_offset(stroker, at, direction);
    put_turn(stroker, at, direction, right);
  } else if (stroker->job->pen->cap == CAP_SQUARE) {
    put_offset(stroker, at, point_add(left, direction));
    put_offset(stroker, at, point_add(right, direction));
  }
  put_offset(stroker, at, right);
}

HOT_PATH static void put_left_side(Stroker *stroker, const Polyline *line, bool closed) {
  const Vertex *vertices = line->items;
  for (int i = 1, last = line->count - 1; i <= last; i++) {
    if (stroker->polygon->failed) stroker->failure = OUT_OF_MEMORY;
    if (stroker->polygon->points.count > PATH_MAX_POINTS) stroker->failure = STROKE_TOO_LONG;
    if (stroker->failure) return;
    mend_tight_bend(stroker, &vertices[i - 1], &vertices[i]);
    if (i < last || closed)
      put_join(stroker, &vertices[i - 1], &vertices[i], &vertices[i < last ? i + 1 : 1]);
    else put_cap(stroker, vertices[i].at, vertices[i].in);
  }
}

static Vertex reversed(Vertex vertex) {
  return (Vertex){vertex.at, point_scale(vertex.out, -1), point_scale(vertex.in, -1), 0,
                  vertex.is_corner};
}

static void put_centre_line(Stroker *stroker, const Polyline *line) {
  Polygon *lines = stroker->polygon;
  const Vertex *first = line->items;
  int start = lines->points.count;
  put(stroker, first->at);
  for (const Vertex *next = first + 1; next < first + line->count; next++)
    if (!point_equal(next[-1].at, next->at)) put(stroker, next->at);
  if (lines->points.count == start + 1) /* a dot, whose caps need a direction */
    put_offset(stroker, first->at, point_scale(first->out, 1e-3));
  polygon_close(lines);
  if (lines->points.count > PATH_MAX_POINTS) stroker->failure = STROKE_TOO_LONG;
}

RARE void pen_trace(Stroker *stroker, Polyline *line, bool closed) {
  if (stroker->failure) return;
  if (stroker->job->is_hairline) {
    put_centre_line(stroker, line);
    return;
  }
  put_left_side(stroker, line, closed);
  if (closed) polygon_close(stroker->polygon);
  for (Vertex *low = line->items, *high = low + line->count - 1; low <= high; low++, high--) {
    Vertex swapped = reversed(*low);
    *low = reversed(*high);
    *high = swapped;
  }
  put_left_side(stroker, line, closed);
  polygon_close(stroker->polygon);
}
