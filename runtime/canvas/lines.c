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

/* A mass of hairlines has too many crossings to visit, so they are drawn one by one, as browsers
 * draw them. In a solid colour that is darker than their union only where two run along each other.
 */
static bool may_overlap(const State *state, double width, int count) {
  enum { FEWEST_IN_A_MASS = 200 };
  return count >= FEWEST_IN_A_MASS && width <= 1 && !state->stroke.paint &&
         state->stroke.color >= COLOR_BLACK && state->alpha == 1 &&
         state->blend == BLEND_SOURCE_OVER && !state->filter && !state_has_shadow(state);
}

bool lines_stroke(Canvas *canvas, const Path *path, const Matrix *to_device) {
  const State *state = &canvas->state;
  if (state->pen.dashes || state->pen.cap == CAP_ROUND || !has_only_lines(path, to_device) ||
      !matrix_keeps_circles(&state->transform))
    return false;
  double width = state->pen.width * point_length((Point){state->transform.a, state->transform.b});
  int count = path->verbs.count / 2;
  if (!(width <= LINE_MAX_WIDTH) || (count > 1 && !may_overlap(state, width, count))) return false;
  for (int i = 0; i < path->points.count; i += 2) {
    Shape line = shape_line(matrix_apply(to_device, path->points.items[i]),
                            matrix_apply(to_device, path->points.items[i + 1]), width / 2,
                            state->pen.cap == CAP_SQUARE ? width / 2 : 0);
    compose(canvas, &line, &state->stroke);
  }
  return true;
}
