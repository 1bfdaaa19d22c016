#include "canvas/css_transform.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Matrix matrix;
  css_transform_parse((const char *)data, size, &matrix);
  return 0;
}
