#include "canvas/lines.h"

#include "canvas/compose.h"

static bool has_only_lines(const Path *path, const Matrix *to_device) {
  if (path->verbs.count % 2 != 0) return false;
  for (int i = 0; i < path->verbs.count; i++) {
    if (path->verbs.items[i] != (i % 2 ? VERB_LINE : VERB_MOVE)) return false;
    Point end = matrix_apply(to_device, path->points.items[i]);
    if (!(fabs(end.x) + fabs(end.y) < LINE_MAX_DISTANCE)) return false;
  }
  return true;
}

/* Those that are likely to share pixels without crossing: the bars of a chart, or the tiny steps of
 * a graph. */
static int count_abutting(const Path *path, const Matrix *to_device) {
  int count = 0;
  for (const Point *p = path->points.items; p < path->points.items + path->points.count; p += 2) {
    Point along = matrix_apply_to_vector(to_device, point_sub(p[1], p[0]));
    count += along.x == 0 || along.y == 0 || point_dot(along, along) < 4 * 4;
  }
  return count;
}

/* A mass of hairlines has too many crossings to visit, so they are drawn one by one, as browsers
 * draw them. In a solid colour that is close to their union, unless they run side by side. */
static bool may_draw_apart(const State *state, double width, const Path *path,
                           const Matrix *to_device) {
  enum { FEWEST_IN_A_MASS = 200 };
  int count = path->verbs.count / 2;
  return count >= FEWEST_IN_A_MASS && width <= 1 && !state->stroke.paint &&
         state->stroke.color >= COLOR_BLACK && state->alpha == 1 &&
         state->blend == BLEND_SOURCE_OVER && !state->filter && !state_has_shadow(state) &&
         count_abutting(path, to_device) < count / 4;
}

bool lines_stroke(Canvas *canvas, const Path *path, const Matrix *to_device) {
  const State *state = &canvas->state;
  if (state->pen.dashes || state->pen.cap == CAP_ROUND || !has_only_lines(path, to_device) ||
      !matrix_keeps_circles(&state->transform))
    return false;
  double width = state->pen.width * point_length((Point){state->transform.a, state->transform.b});
  if (!(width <= LINE_MAX_WIDTH) ||
      (path->verbs.count > 2 && !may_draw_apart(state, width, path, to_device)))
    return false;
  for (int i = 0; i < path->points.count; i += 2) {
    Shape line = shape_line(matrix_apply(to_device, path->points.items[i]),
                            matrix_apply(to_device, path->points.items[i + 1]), width / 2,
                            state->pen.cap == CAP_SQUARE ? width / 2 : 0);
    compose(canvas, &line, &state->stroke);
  }
  return true;
}
