#include "replay/film.h"

#include <inttypes.h>

#include "os/os.h"

static const double SECONDS_BETWEEN_REPORTS = 2;

static int64_t hundredths(double seconds) { return llround(seconds * 100); }

static const Surface *fit(Film *film, Target *frame) {
  Surface *picture = frame->surface;
  int width = film->width, height = film->height;
  if (picture->width == width && picture->height == height) return picture;
  Target *fitted = &film->fitted;
  if (!target_fit(fitted, frame->raster, width, height)) return NULL;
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

static bool add_picture(Film *film, Target *frame, Problem *problem) {
  if (!frame || box_is_empty(surface_box(frame->surface))) return true;
  if (!film->gif) {
    film->width = frame->surface->width;
    film->height = frame->surface->height;
    film->gif = gif_create(&film->file, film->width, film->height, problem);
    if (!film->gif) return false;
  }
  const Surface *picture = fit(film, frame);
  if (!picture ||
      !gif_add(film->gif, picture->bytes, picture->stride, hundredths(film->last_frame_at)))
    return problem_set(problem, OUT_OF_MEMORY);
  return output_flush(&film->file, problem);
}

static void report_progress(Film *film, int64_t total) {
  double now = clock_seconds();
  if (film->frames == 1) film->reported_at = now;
  if (now - film->reported_at < SECONDS_BETWEEN_REPORTS) return;
  film->reported_at = now;
  fprintf(stderr, "tela: writing %s: frame %" PRId64, film->file.name, film->frames);
  if (total >= film->frames) fprintf(stderr, " of %" PRId64, total);
  fprintf(stderr, " (%.1f s of the game)\n", film->seconds);
}

bool film_add(Film *film, Target *frame, double fps, int64_t total, Problem *problem) {
  /* Every second frame of 60 moves evenly; five of every six would stutter. */
  int stride = (int)ceil(fps * GIF_SHORTEST_DELAY / 100);
  bool is_taken = film->frames++ % stride == 0;
  film->last_frame_at = film->seconds;
  film->seconds += 1 / fps;
  report_progress(film, total);
  return !is_taken || add_picture(film, frame, problem);
}

bool film_finish(Film *film, Target *frame, Problem *problem) {
  if (!film->file.stream) return true;
  bool succeeded = add_picture(film, frame, problem);
  if (succeeded && !film->gif)
    succeeded = problem_set(problem, "there is no picture for '%s': the game has shown nothing",
                            film->file.name);
  if (film->gif && !gif_finish(film->gif, hundredths(film->seconds)))
    succeeded = problem_set(problem, OUT_OF_MEMORY);
  succeeded = succeeded && output_close(&film->file, problem);
  output_discard(&film->file);
  target_release(&film->fitted);
  *film = (Film){0};
  return succeeded;
}
