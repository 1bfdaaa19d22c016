#include <assert.h>

#include "canvas/filter.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Filter *filter = NULL;
  if (filter_parse(bytes_of(data, size), 10, &filter) != CSS_VALID) return 0;
  for (int i = 0; filter && i < filter->steps.count; i++)
    assert(filter->steps.items[i].shadow.deviation >= 0);
  filter_release(filter);
  return 0;
}
