#include "formats/image/image.h"

#include <stdlib.h>

#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  RgbaImage image;
  Problem problem;
  if (image_decode(bytes_of(data, size), "a.tga", &image, &problem)) free(image.rgba);
  return 0;
}
