#include "loop/animation.h"

#include <inttypes.h>

#include "platform/clock.h"

static const double SECONDS_BETWEEN_REPORTS = 2;

static int64_t hundredths(double seconds) { return llround(seconds * 100); }

static const Surface *fit(Animation *animation, Target *frame) {
  Surface *picture = frame->surface;
  int width = animation->width, height = animation->height;
  if (picture->width == width && picture->height == height) return picture;
  Target *fitted = &animation->fitted;
  if (!fit_target(fitted, frame->raster, width, height)) return NULL;
  double scale = min_double((double)width / picture->width, (double)height / picture->height);
  Point size = {picture->width * scale, picture->height * scale};
  Shape whole = shape_rect(bounds_of_rect(0, 0, width, height));
  Shape image =
      shape_image(picture, bounds_of_box(surface_box(picture)),
                  bounds_of_rect((width - size.x) / 2, (height - size.y) / 2, size.x, size.y),
                  &MATRIX_IDENTITY, true);
  target_draw(fitted, &whole, &(Brush){.color = COLOR_BLACK, .alpha = 1});
  target_draw(fitted, &image, &(Brush){.alpha = 1});
  return target_read(fitted);
}

static bool add_picture(Animation *animation, Screen *screen, Problem *problem) {
  if (!screen->canvas || !canvas_width(screen->canvas) || !canvas_height(screen->canvas))
    return true;
  Target *frame = screen_compose(screen, problem);
  if (!frame) return false;
  if (!animation->gif) {
    animation->width = frame->surface->width;
    animation->height = frame->surface->height;
    animation->gif = gif_create(&animation->file, animation->width, animation->height);
  }
  const Surface *picture = animation->gif ? fit(animation, frame) : NULL;
  if (!picture || !gif_add(animation->gif, (Frame){picture->bytes, picture->stride},
                           hundredths(animation->last_frame_at)))
    return problem_set(problem, OUT_OF_MEMORY);
  return output_flush(&animation->file, problem);
}

static void report_progress(Animation *animation, int64_t total) {
  double now = clock_seconds();
  if (animation->frames == 1) animation->reported_at = now;
  if (now - animation->reported_at < SECONDS_BETWEEN_REPORTS) return;
  animation->reported_at = now;
  fprintf(stderr, "tela: writing %s: frame %" PRId64, animation->file.name, animation->frames);
  if (total >= animation->frames) fprintf(stderr, " of %" PRId64, total);
  fprintf(stderr, " (%.1f s of the game)\n", animation->seconds);
}

bool animation_add(Animation *animation, Screen *screen, double fps, int64_t total,
                   Problem *problem) {
  /* Every second frame of 60 moves evenly; five of every six would stutter. */
  int stride = (int)ceil(fps * GIF_SHORTEST_DELAY / 100);
  bool is_taken = animation->frames++ % stride == 0;
  animation->last_frame_at = animation->seconds;
  animation->seconds += 1 / fps;
  report_progress(animation, total);
  return !is_taken || add_picture(animation, screen, problem);
}

bool animation_finish(Animation *animation, Screen *screen, Problem *problem) {
  if (!animation->file.stream) return true;
  bool succeeded = !screen || add_picture(animation, screen, problem);
  if (succeeded && !animation->gif)
    succeeded = problem_set(problem, "there is no picture for '%s': the game has shown nothing",
                            animation->file.name);
  if (animation->gif && !gif_finish(animation->gif, hundredths(animation->seconds)))
    succeeded = problem_set(problem, OUT_OF_MEMORY);
  succeeded = succeeded && output_close(&animation->file, problem);
  output_discard(&animation->file);
  target_release(&animation->fitted);
  *animation = (Animation){0};
  return succeeded;
}
