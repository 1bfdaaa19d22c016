#include "loop/screen.h"

#include <xxhash.h>

static void lay_over(Target *frame, Canvas *canvas) {
  Shape image = shape_whole_image(target_read(&canvas->target), 0, 0);
  target_draw(frame, &image, &(Brush){.alpha = 1});
}

static bool compose_frame(Screen *screen) {
  Canvas *canvas = screen->canvas;
  Target *frame = &screen->frame;
  if (!target_fit(frame, canvas->target.raster, canvas_width(canvas), canvas_height(canvas)))
    return false;
  Shape whole = shape_rect(bounds_of_box(surface_box(frame->surface)));
  frame->failed = false;
  if (screen->background < COLOR_BLACK)
    target_draw(frame, &whole, &(Brush){.color = COLOR_WHITE, .alpha = 1});
  target_draw(frame, &whole, &(Brush){.color = screen->background, .alpha = 1});
  lay_over(frame, canvas);
  if (screen->widgets) lay_over(frame, screen->widgets);
  target_read(frame);
  return !frame->failed;
}

Target *screen_compose(Screen *screen, Problem *problem) {
  if (!screen->canvas) {
    problem_set(problem, "there is no picture: the game has not called tela.createWindow");
    return NULL;
  }
  uint64_t version =
      1 + screen->canvas->target.version + (screen->widgets ? screen->widgets->target.version : 0);
  if (version != screen->composed_version && !compose_frame(screen)) {
    problem_set(problem, OUT_OF_MEMORY);
    return NULL;
  }
  screen->composed_version = version;
  return &screen->frame;
}

uint64_t hash_pixels(const Surface *surface, Box box) {
  box = box_intersect(box, surface_box(surface));
  uint64_t hash = 0;
  for (int y = box.top; y < box.bottom && box.left < box.right; y++)
    hash = XXH3_64bits_withSeed(surface_pixels(surface, y) + box.left, (size_t)box_width(box) * 4,
                                hash);
  return hash;
}

void screen_release(Screen *screen) { target_release(&screen->frame); }
