#include "loop/screen.h"

#include <xxhash.h>

#include "canvas/pixels.h"

static bool fit_frame(Target *frame, Raster *raster, const Surface *picture) {
  if (!frame->surface)
    return target_init(frame, raster, picture->width, picture->height, SURFACE_COLOR);
  return box_equal(surface_box(frame->surface), surface_box(picture)) ||
         target_resize(frame, picture->width, picture->height);
}

Target *screen_compose(Screen *screen, Problem *problem) {
  if (!screen->canvas) {
    problem_set(problem, "there is no picture: the game has not called tela.createWindow");
    return NULL;
  }
  Target *source = &screen->canvas->target, *frame = &screen->frame;
  Surface *picture = target_read(source);
  if (frame->surface && screen->composed_version == source->version) return frame;

  if (fit_frame(frame, source->raster, picture)) {
    Shape whole = shape_rect(bounds_of_box(surface_box(picture))),
          image = shape_whole_image(picture, 0, 0);
    frame->failed = false;
    if (screen->background < COLOR_BLACK)
      target_draw(frame, &whole, &(Brush){.color = COLOR_WHITE, .alpha = 1});
    target_draw(frame, &whole, &(Brush){.color = screen->background, .alpha = 1});
    target_draw(frame, &image, &(Brush){.alpha = 1});
    target_read(frame);
    if (!frame->failed) {
      screen->composed_version = source->version;
      return frame;
    }
  }
  problem_set(problem, OUT_OF_MEMORY);
  return NULL;
}

bool screen_hash(Screen *screen, uint64_t *hash, Problem *problem) {
  const Target *frame = screen_compose(screen, problem);
  if (!frame) return false;
  const Surface *surface = frame->surface;
  *hash = 0;
  for (int y = 0; y < surface->height; y++)
    *hash = XXH3_64bits_withSeed(surface_row(surface, y), (size_t)surface->width * 4, *hash);
  return true;
}

bool screen_save(Screen *screen, const char *path, Problem *problem) {
  Target *frame = screen_compose(screen, problem);
  return frame && pixels_save(frame, path, USUAL_JPEG_QUALITY, problem);
}

void screen_release(Screen *screen) { target_release(&screen->frame); }
