#include "canvas/clip.h"

#include "canvas/layer.h"

void waiting_clip_release(WaitingClip *waiting) {
  if (!waiting || --waiting->references > 0) return;
  polygon_free(&waiting->outline);
  surface_release(waiting->mask.surface);
  free(waiting);
}

/* NULL when out of memory. */
static WaitingClip *waiting_clip_create(const Shape *shape, Box box) {
  WaitingClip *waiting = malloc(sizeof *waiting);
  if (!waiting) return NULL;
  *waiting = (WaitingClip){.references = 1, .shape = *shape, .box = box};
  if (shape->kind != SHAPE_POLYGON) return waiting;
  waiting->shape.polygon.outline = &waiting->outline;
  if (polygon_copy(&waiting->outline, shape->polygon.outline)) return waiting;
  waiting_clip_release(waiting);
  return NULL;
}

void clip_narrow(Canvas *canvas, const Shape *shape) {
  State *state = &canvas->state;
  Box box = box_intersect(state->clip.box, box_around(shape->bounds));
  if (bounds_is_empty(shape->bounds) || box_is_empty(box)) box = (Box){0};
  if (!shape_is_box(shape) && !box_is_empty(box)) {
    clip_settle(canvas);
    state->waiting_clip = waiting_clip_create(shape, box);
    if (!state->waiting_clip) canvas->failure = OUT_OF_MEMORY;
  }
  state->clip.box = box;
}

static void make_mask(Canvas *canvas, WaitingClip *waiting) {
  Layer layer;
  if (!layer_open(&layer, &canvas->target, waiting->box, SURFACE_MASK)) return;
  PlacedMask old = canvas->state.clip.mask;
  Clip inside_old = {surface_box(layer.target.surface),
                     {old.surface, old.x - layer.box.left, old.y - layer.box.top}};
  target_draw(&layer.target, &waiting->shape,
              &(Brush){.color = COLOR_BLACK, .alpha = 1, .clip = &inside_old});
  waiting->mask = layer_mask(&layer);
  surface_retain(waiting->mask.surface);
  layer_close(&layer, &canvas->target);
}

RARE void clip_settle(Canvas *canvas) {
  State *state = &canvas->state;
  WaitingClip *waiting = state->waiting_clip;
  if (!waiting) return;
  if (!waiting->mask.surface) make_mask(canvas, waiting);
  if (!waiting->mask.surface) state->clip.box = (Box){0}; /* memory ran out, and the canvas knows */
  surface_release(state->clip.mask.surface);
  state->clip.mask = waiting->mask;
  surface_retain(state->clip.mask.surface);
  state->waiting_clip = NULL;
  waiting_clip_release(waiting);
}

const Shape *clip_apply(Canvas *canvas, const Shape *shape) {
  const State *state = &canvas->state;
  if (state->waiting_clip && shape->kind == SHAPE_RECT &&
      bounds_contain(shape->bounds, bounds_of_box(state->clip.box)))
    return &state->waiting_clip->shape;
  clip_settle(canvas);
  return shape;
}
