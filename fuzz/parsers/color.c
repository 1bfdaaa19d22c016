#include <assert.h>

#include "canvas/color.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Color color, again;
  if (!color_parse((const char *)data, size, &color)) return 0;
  char text[COLOR_TEXT_SIZE];
  color_format(color, text);
  assert(color_parse(text, strlen(text), &again));
  assert(memcmp(&color, &again, sizeof color) == 0);
  return 0;
}
