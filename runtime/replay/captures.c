#include "replay/captures.h"

#include <inttypes.h>

#include "canvas/pixels.h"

bool captures_open(Captures *captures, Problem *problem) {
  const CapturePaths *paths = &captures->paths;
  if ((!paths->hashes || output_open(&captures->hashes, paths->hashes, problem)) &&
      (!paths->gif || output_open(&captures->gif.file, paths->gif, problem)))
    return true;
  output_discard(&captures->hashes);
  return false;
}

bool captures_add(Captures *captures, Target *frame, double fps, uint64_t hash, int64_t total,
                  Problem *problem) {
  if (captures->hashes.stream) {
    char line[18];
    output_write(&captures->hashes, line, snprintf(line, sizeof line, "%016" PRIx64 "\n", hash));
    if (captures->hashes.error) return output_flush(&captures->hashes, problem);
  }
  return !captures->gif.file.stream || gif_capture_add(&captures->gif, frame, fps, total, problem);
}

bool captures_close(Captures *captures, Target *last, Problem *problem) {
  bool has_hashes = output_close(&captures->hashes, problem);
  return gif_capture_finish(&captures->gif, last, problem) && has_hashes &&
         (!last || !captures->paths.screenshot ||
          pixels_save(last, captures->paths.screenshot, USUAL_JPEG_QUALITY, problem));
}
