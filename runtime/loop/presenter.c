#include "loop/presenter.h"

#include "raster/reduce.h"

enum { OVERLAY_MARGIN = 8 };

/* A game that resizes its canvas resizes its window, unless the canvas follows the window. */
static void take_canvas_size(Screen *screen) {
  WindowSettings *settings = &screen->settings;
  int width = max_int(1, round_to_int(canvas_width(screen->canvas) / screen_pixel_ratio(screen)));
  int height = max_int(1, round_to_int(canvas_height(screen->canvas) / screen_pixel_ratio(screen)));
  if (settings->scaling == SCALING_FOLLOW ||
      (width == settings->width && height == settings->height))
    return;
  settings->width = width;
  settings->height = height;
  screen->settings_changed = true;
}

bool presenter_configure(Presenter *presenter, Window *window, Screen *screen, Problem *problem) {
  take_canvas_size(screen);
  bool is_stale = screen->settings_changed || presenter->shown_screen != screen;
  if (is_stale && !window_configure(window, &screen->settings, problem)) return false;
  screen->settings_changed = false;
  presenter->shown_screen = screen;
  window_set_canvas_size(window, canvas_width(screen->canvas), canvas_height(screen->canvas));
  return true;
}

static bool copy_scaled(Target *copy, Target *frame, Box size, bool is_sharp) {
  if (!target_fit(copy, frame->raster, size.right, size.bottom)) return false;
  Surface *picture = frame->surface;
  Shape image = shape_image(picture, bounds_of_box(surface_box(picture)), bounds_of_box(size),
                            &MATRIX_IDENTITY, !is_sharp);
  /* Below half size, bilinear sampling would skip pixels. */
  if (picture->width > 2 * size.right)
    reduce_image(frame->raster, &image, REDUCE_CLOSELY, image.bounds);
  copy->failed = false;
  target_draw(copy, &image, &(Brush){.alpha = 1});
  return !copy->failed;
}

bool presenter_prepare(Presenter *presenter, Window *window, Screen *screen, Canvas *overlay,
                       Problem *problem) {
  presenter->ready = NULL;
  Target *frame = screen_compose(screen, problem);
  if (!frame || !presenter_configure(presenter, window, screen, problem)) return false;
  if (!overlay && frame->version == presenter->shown_version && !window_needs_repaint(window))
    return true;
  presenter->shown_version = overlay ? 0 : frame->version;

  Box own = surface_box(frame->surface);
  Viewport viewport = window_viewport(window);
  Box size = viewport.is_prescaled || overlay
                 ? (Box){0, 0, box_width(viewport.box), box_height(viewport.box)}
                 : own;
  if (box_is_empty(own)) return true;
  if (overlay || !box_equal(size, own)) {
    if (!copy_scaled(&presenter->scaled, frame, size, viewport.is_sharp))
      return problem_set(problem, OUT_OF_MEMORY);
    frame = &presenter->scaled;
  }
  if (overlay) {
    Shape image = shape_whole_image(target_read(&overlay->target),
                                    max_int(0, size.right - canvas_width(overlay) - OVERLAY_MARGIN),
                                    OVERLAY_MARGIN);
    target_draw(frame, &image, &(Brush){.alpha = 1});
  }
  presenter->ready = target_read(frame);
  return true;
}

bool presenter_show(Presenter *presenter, Window *window, Problem *problem) {
  const Surface *pixels = presenter->ready;
  return !pixels ||
         window_show(window, (Frame){pixels->bytes, pixels->stride, pixels->width, pixels->height},
                     problem);
}

void presenter_release(Presenter *presenter) { target_release(&presenter->scaled); }
