#include "canvas/path.h"

#include "base/inlining.h"
#include "base/problem.h"

/* Products of coordinates must not overflow, even under an absurd transform. */
static const double FARTHEST = 1e100;

static const int points_of_verb[] = {
    [VERB_MOVE] = 1, [VERB_LINE] = 1, [VERB_CUBIC] = 3, [VERB_ELLIPSE] = 2, [VERB_CLOSE] = 0};

void path_clear(Path *path) { path->verbs.count = path->points.count = 0; }

void path_free(Path *path) {
  ARRAY_FREE(&path->verbs);
  ARRAY_FREE(&path->points);
}

static bool is_empty(const Path *path) { return path->verbs.count == 0; }

static inline void append(Path *path, Verb verb, const Point *points) {
  int count = points_of_verb[verb];
  if (path->points.count > PATH_MAX_POINTS - count) {
    path->failure = "the path is too long (at most 16777216 points); is a beginPath missing?";
    return;
  }
  if (!ARRAY_RESERVE(&path->points, count) || !ARRAY_PUSH(&path->verbs, (unsigned char)verb)) {
    path->failure = OUT_OF_MEMORY;
    return;
  }
  Point last = path->start;
  for (int i = 0; i < count; i++) {
    last =
        (Point){clamp(points[i].x, -FARTHEST, FARTHEST), clamp(points[i].y, -FARTHEST, FARTHEST)};
    path->points.items[path->points.count++] = last;
  }
  if (verb == VERB_MOVE) path->start = last;
  if (verb != VERB_ELLIPSE) path->current = last;
}

static void ensure_subpath(Path *path, Point at) {
  if (is_empty(path)) append(path, VERB_MOVE, &at);
}

void path_move_to(Path *path, const Matrix *transform, Point to) {
  to = matrix_apply(transform, to);
  append(path, VERB_MOVE, &to);
}

void path_line_to(Path *path, const Matrix *transform, Point to) {
  to = matrix_apply(transform, to);
  if (is_empty(path)) append(path, VERB_MOVE, &to);
  else append(path, VERB_LINE, &to);
}

void path_quadratic_to(Path *path, const Matrix *transform, Point control, Point to) {
  control = matrix_apply(transform, control);
  ensure_subpath(path, control);
  Cubic cubic = cubic_from_quadratic(path->current, control, matrix_apply(transform, to));
  append(path, VERB_CUBIC, &cubic.p[1]);
}

void path_cubic_to(Path *path, const Matrix *transform, Point first, Point second, Point to) {
  Point points[] = {matrix_apply(transform, first), matrix_apply(transform, second),
                    matrix_apply(transform, to)};
  ensure_subpath(path, points[0]);
  append(path, VERB_CUBIC, points);
}

void path_close(Path *path) {
  if (!is_empty(path) && !path_is_closed(path)) append(path, VERB_CLOSE, NULL);
}

void path_rect(Path *path, const Matrix *transform, Point corner, Point size) {
  Point far = point_add(corner, size);
  path_move_to(path, transform, corner);
  path_line_to(path, transform, (Point){far.x, corner.y});
  path_line_to(path, transform, far);
  path_line_to(path, transform, (Point){corner.x, far.y});
  path_close(path);
}

/* Positive in the arc's own direction. Angles a whole turn apart give a full turn either way. */
static double sweep_of(const Arc *arc) {
  const double slack = 1e-9;
  double sweep = arc->counterclockwise ? arc->start - arc->end : arc->end - arc->start;
  if (sweep < -slack) {
    double short_by = fmod(-sweep, TAU);
    sweep = short_by > TAU - slack ? TAU : TAU - short_by;
  }
  return sweep > TAU - slack ? TAU : max_double(sweep, 0);
}

static Point offset_at(Ellipse ellipse, double angle) {
  if (angle == 0) return ellipse.u;
  Matrix turn = matrix_rotation(angle);
  return point_along(point_scale(ellipse.u, turn.a), ellipse.v, turn.b);
}

/* Rounding must not leave a tiny line, whose direction would give a stroke a false corner. */
static void connect_to(Path *path, Point to) {
  ensure_subpath(path, to);
  Point gap = point_sub(to, path->current);
  if (fabs(gap.x) + fabs(gap.y) > 1e-11 * (fabs(to.x) + fabs(to.y))) append(path, VERB_LINE, &to);
}

/* From the end of `u` towards that of `v`. */
static void append_arc(Path *path, Ellipse ellipse, double sweep) {
  connect_to(path, point_add(ellipse.centre, ellipse.u));
  if (sweep == TAU) {
    append(path, VERB_ELLIPSE, (Point[]){ellipse.centre, point_add(ellipse.centre, ellipse.v)});
  } else if (sweep > 0) {
    Cubic cubics[ARC_MOST_CUBICS];
    int count = arc_to_cubics(ellipse, sweep, cubics);
    for (int i = 0; i < count; i++) append(path, VERB_CUBIC, &cubics[i].p[1]);
  }
}

void path_arc(Path *path, const Matrix *transform, const Arc *arc) {
  Matrix axes = *transform;
  if (arc->rotation != 0) {
    Matrix rotation = matrix_rotation(arc->rotation);
    axes = matrix_multiply(transform, &rotation);
  }
  Ellipse whole = {matrix_apply(transform, arc->centre),
                   point_scale((Point){axes.a, axes.b}, arc->radii.x),
                   point_scale((Point){axes.c, axes.d}, arc->radii.y)};
  /* The same ellipse, counted from the arc's start and in its direction. */
  Point quarter_on = offset_at((Ellipse){.u = whole.v, .v = point_scale(whole.u, -1)}, arc->start);
  Ellipse ellipse = {whole.centre, offset_at(whole, arc->start),
                     point_scale(quarter_on, arc->counterclockwise ? -1 : 1)};
  append_arc(path, ellipse, arc->radii.x == 0 && arc->radii.y == 0 ? 0 : sweep_of(arc));
}

void path_arc_to(Path *path, const Matrix *transform, Point corner, Point towards, double radius) {
  Matrix inverse;
  if (is_empty(path) || !matrix_invert(transform, &inverse)) {
    path_line_to(path, transform, corner);
    return;
  }
  Point gap = point_sub(corner, matrix_apply(&inverse, path->current));
  Point in = point_unit(gap), out = point_unit(point_sub(towards, corner));
  double turn = point_cross(in, out);
  if (radius == 0 || fabs(turn) < 1e-9 || point_length(gap) < 1e-11 * point_length(corner)) {
    connect_to(path, matrix_apply(transform, corner));
    return;
  }
  double sweep = maths_atan2(turn, point_dot(in, out));
  Point outwards = turn > 0 ? (Point){in.y, -in.x} : (Point){-in.y, in.x};
  Point touch = point_along(corner, in, -radius * maths_tan(fabs(sweep) / 2));
  double start = maths_atan2(outwards.y, outwards.x);
  Arc arc = {
      point_along(touch, outwards, -radius), {radius, radius}, 0, start, start + sweep, turn < 0};
  path_arc(path, transform, &arc);
}

static double fitting_scale(double side, double radius, double other_radius) {
  return radius + other_radius > side ? side / (radius + other_radius) : 1;
}

void path_round_rect(Path *path, const Matrix *transform, Point corner, Point size,
                     const Point radii[4]) {
  /* A negative size mirrors the shape, with its corners and its direction. */
  Matrix mirror = {size.x < 0 ? -1 : 1, 0, 0, size.y < 0 ? -1 : 1, corner.x, corner.y};
  Matrix local = matrix_multiply(transform, &mirror);
  double width = fabs(size.x), height = fabs(size.y);
  double scale = min_double(min_double(fitting_scale(width, radii[0].x, radii[1].x),
                                       fitting_scale(width, radii[2].x, radii[3].x)),
                            min_double(fitting_scale(height, radii[1].y, radii[2].y),
                                       fitting_scale(height, radii[3].y, radii[0].y)));

  path_move_to(path, &local, (Point){radii[0].x * scale, 0});
  for (int i = 1; i <= 4; i++) {
    Point r = point_scale(radii[i % 4], scale);
    Point centre = {i <= 2 ? width - r.x : r.x, i == 2 || i == 3 ? height - r.y : r.y};
    const Point sides[] = {{0, -r.y}, {r.x, 0}, {0, r.y}, {-r.x, 0}};
    Ellipse quarter = {matrix_apply(&local, centre), matrix_apply_to_vector(&local, sides[i - 1]),
                       matrix_apply_to_vector(&local, sides[i % 4])};
    append_arc(path, quarter, r.x == 0 && r.y == 0 ? 0 : TAU / 4);
  }
  path_close(path);
  path_move_to(path, transform, corner);
}

void path_add_path(Path *path, const Matrix *transform, const Path *other) {
  int verb_count = other->verbs.count;
  for (int i = 0, next = 0; i < verb_count && !path->failure; i++) {
    Verb verb = other->verbs.items[i];
    Point points[3] = {0};
    for (int k = 0; k < points_of_verb[verb]; k++)
      points[k] = matrix_apply(transform, other->points.items[next++]);
    append(path, verb, points);
  }
}

HOT_PATH void path_visit(const Path *path, const Matrix *transform, const Precision *precision,
                         const PathVisitor *methods, void *visitor) {
  const Point *next = path->points.items;
  Point start = {0, 0}, current = start;
  bool is_open = false;
  for (int i = 0; i < path->verbs.count; i++) {
    Verb verb = path->verbs.items[i];
    if (verb == VERB_MOVE || verb == VERB_CLOSE) {
      if (is_open) methods->end(visitor, verb == VERB_CLOSE);
      if (verb == VERB_MOVE) start = matrix_apply(transform, *next++);
      is_open = false;
      current = start;
      continue;
    }
    if (!is_open) methods->move(visitor, &start);
    is_open = true;
    Point first = matrix_apply(transform, *next++);
    if (verb == VERB_LINE) {
      methods->line(visitor, &first);
      current = first;
      continue;
    }
    Point second = matrix_apply(transform, *next++);
    Cubic cubics[ARC_MOST_CUBICS];
    int count = 1;
    if (verb == VERB_CUBIC) {
      cubics[0] = (Cubic){{current, first, second, matrix_apply(transform, *next++)}};
    } else {
      Ellipse ellipse = {first, point_sub(current, first), point_sub(second, first)};
      count = arc_to_cubics(ellipse, TAU, cubics);
      cubics[count - 1].p[3] = current;
    }
    for (int k = 0; k < count; k++) cubic_divide(&cubics[k], precision, methods->curve, visitor);
    current = cubics[count - 1].p[3];
  }
  if (is_open) methods->end(visitor, false);
}

static bool has_verbs(const Path *path, const unsigned char *verbs, int count) {
  bool is_closed = path->verbs.count == count + 1 && path_is_closed(path);
  if (path->verbs.count != count && !is_closed) return false;
  for (int i = 0; i < count; i++)
    if (path->verbs.items[i] != verbs[i]) return false;
  return true;
}

bool path_is_line(const Path *path, const Matrix *transform, Point *from, Point *to) {
  if (path->verbs.count != 2 || path->verbs.items[1] != VERB_LINE) return false;
  *from = matrix_apply(transform, path->points.items[0]);
  *to = matrix_apply(transform, path->points.items[1]);
  return true;
}

bool path_is_rect(const Path *path, const Matrix *transform, Bounds *rect) {
  static const unsigned char verbs[] = {VERB_MOVE, VERB_LINE, VERB_LINE, VERB_LINE};
  if (!has_verbs(path, verbs, COUNT_OF(verbs))) return false;
  Point p[4];
  for (int i = 0; i < 4; i++) p[i] = matrix_apply(transform, path->points.items[i]);
  *rect = bounds_between(p[0], p[2]);
  return (p[0].y == p[1].y && p[1].x == p[2].x && p[2].y == p[3].y && p[3].x == p[0].x) ||
         (p[0].x == p[1].x && p[1].y == p[2].y && p[2].x == p[3].x && p[3].y == p[0].y);
}

bool path_is_circle(const Path *path, const Matrix *transform, Point *centre, double *radius) {
  static const unsigned char verbs[] = {VERB_MOVE, VERB_ELLIPSE};
  if (!has_verbs(path, verbs, COUNT_OF(verbs))) return false;
  const Point *p = path->points.items;
  Point u = matrix_apply_to_vector(transform, point_sub(p[0], p[1]));
  Point v = matrix_apply_to_vector(transform, point_sub(p[2], p[1]));
  *centre = matrix_apply(transform, p[1]);
  *radius = point_length(u);
  return matrix_keeps_circles(&(Matrix){u.x, u.y, v.x, v.y, 0, 0});
}
