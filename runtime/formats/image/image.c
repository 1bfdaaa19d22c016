#include "formats/image/image.h"

#include <stdlib.h>
#include <string.h>

#include "os/os.h"

bool image_check_size(double width, double height, Problem *problem) {
  if (width < 1 || height < 1) return problem_set(problem, "it has no pixels");
  return image_size_is_allowed(width, height) ||
         problem_set(problem, "%.0f x %.0f is too large (at most %d a side and %d pixels)", width,
                     height, IMAGE_MAX_SIDE, IMAGE_MAX_AREA);
}

bool image_allocate(RgbaImage *image, double width, double height, Problem *problem) {
  if (!image_check_size(width, height, problem)) return false;
  *image = (RgbaImage){malloc((size_t)(width * height) * 4), (int)width, (int)height};
  if (!image->rgba) return problem_set(problem, OUT_OF_MEMORY);
  /* With small pages, the page faults of a large image take about as long as decoding it. */
  os_prefer_huge_pages(image->rgba, image_size(*image));
  return true;
}

bool image_turn_upright(RgbaImage *image, int orientation, Problem *problem) {
  if (orientation < 2 || orientation > 8) return true;
  bool swaps = orientation >= 5;
  bool mirrors_x = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  bool mirrors_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  RgbaImage stored = *image, upright;
  if (!image_allocate(&upright, swaps ? stored.height : stored.width,
                      swaps ? stored.width : stored.height, problem))
    return false;
  for (int y = 0; y < upright.height; y++) {
    for (int x = 0; x < upright.width; x++) {
      int column = swaps ? y : x, row = swaps ? x : y;
      if (mirrors_x) column = stored.width - 1 - column;
      if (mirrors_y) row = stored.height - 1 - row;
      memcpy(image_pixel(upright, x, y), image_pixel(stored, column, row), 4);
    }
  }
  free(stored.rgba);
  *image = upright;
  return true;
}
