#include "storage/save.h"
#include "target.h"

static void parse(Bytes file) {
  Save save = {0};
  Problem problem;
  if (save_parse(&save, file, &problem) == SAVE_INTACT)
    for (int i = 0; i < save.starts.count; i++)
      if (save_get(&save, save_key(&save, i)).size == 0) abort();
  save_clear(&save);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  parse((Bytes){(uint8_t *)data, size});
  /* And as the items under a true header, since chance never gets past the checksum. */
  Save items = {.text = {(char *)data, (int)size}};
  Bytes file;
  Problem problem;
  if (save_serialise(&items, &file, &problem)) parse(file);
  free(file.data);
  return 0;
}
