#include "replay/gif_capture.h"

#include <inttypes.h>

#include "os/os.h"

static const double SECONDS_BETWEEN_REPORTS = 2;

static int64_t hundredths(double seconds) { return llround(seconds * 100); }

static const Surface *fit(GifCapture *capture, Target *frame) {
  Surface *picture = frame->surface;
  int width = capture->width, height = capture->height;
  if (picture->width == width && picture->height == height) return picture;
  Target *fitted = &capture->fitted;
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

static bool add_picture(GifCapture *capture, Target *frame, Problem *problem) {
  if (!frame || box_is_empty(surface_box(frame->surface))) return true;
  if (!capture->gif) {
    capture->width = frame->surface->width;
    capture->height = frame->surface->height;
    capture->gif = gif_create(&capture->file, capture->width, capture->height, problem);
    if (!capture->gif) return false;
  }
  const Surface *picture = fit(capture, frame);
  if (!picture ||
      !gif_add(capture->gif, picture->bytes, picture->stride, hundredths(capture->last_frame_at)))
    return problem_set(problem, OUT_OF_MEMORY);
  return output_flush(&capture->file, problem);
}

static void report_progress(GifCapture *capture, int64_t total) {
  double now = clock_seconds();
  if (capture->frames == 1) capture->reported_at = now;
  if (now - capture->reported_at < SECONDS_BETWEEN_REPORTS) return;
  capture->reported_at = now;
  fprintf(stderr, "tela: writing %s: frame %" PRId64, capture->file.name, capture->frames);
  if (total >= capture->frames) fprintf(stderr, " of %" PRId64, total);
  fprintf(stderr, " (%.1f s of the game)\n", capture->seconds);
}

bool gif_capture_add(GifCapture *capture, Target *frame, double fps, int64_t total,
                     Problem *problem) {
  /* Every second frame of 60 moves evenly; five of every six would stutter. */
  int stride = (int)ceil(fps * GIF_SHORTEST_DELAY / 100);
  bool is_taken = capture->frames++ % stride == 0;
  capture->last_frame_at = capture->seconds;
  capture->seconds += 1 / fps;
  report_progress(capture, total);
  return !is_taken || add_picture(capture, frame, problem);
}

bool gif_capture_finish(GifCapture *capture, Target *frame, Problem *problem) {
  if (!capture->file.stream) return true;
  bool succeeded = add_picture(capture, frame, problem);
  if (succeeded && !capture->gif)
    succeeded = problem_set(problem, "there is no picture for '%s': the game has shown nothing",
                            capture->file.name);
  if (capture->gif && !gif_finish(capture->gif, hundredths(capture->seconds)))
    succeeded = problem_set(problem, OUT_OF_MEMORY);
  succeeded = succeeded && output_close(&capture->file, problem);
  output_discard(&capture->file);
  target_release(&capture->fitted);
  *capture = (GifCapture){0};
  return succeeded;
}
