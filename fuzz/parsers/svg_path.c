#include <assert.h>

#include "canvas/path.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Path path = {0};
  path_add_svg(&path, (const char *)data, size);
  assert(path.verbs.count == 0 || path.verbs.items[0] == VERB_MOVE);
  path_free(&path);
  return 0;
}
