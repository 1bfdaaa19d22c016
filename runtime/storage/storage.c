#include "storage/storage.h"

bool storage_open(Storage *storage, const FileRoots *game, const char *title, Problem *problem) {
  storage_release(storage);
  storage->store = store_open(game, title, &storage->notice, problem);
  return storage->store;
}

void storage_release(Storage *storage) {
  save_clear(&storage->save);
  save_clear(&storage->unstored);
  store_close(storage->store);
  storage->store = NULL;
}

bool storage_refresh(Storage *storage, Problem *problem) {
  bool is_loaded = !storage->store || store_load(storage->store, &storage->save, problem);
  for (int i = 0; i < storage->unstored.starts.count; i++) {
    Bytes key = save_key(&storage->unstored, i);
    save_set(&storage->save, key, save_get(&storage->unstored, key), &(Problem){0});
  }
  return is_loaded;
}

static bool commit(Storage *storage, SaveChange change, Problem *problem) {
  return (storage->store ? store_change(storage->store, &storage->save, change, problem)
                         : save_apply(&storage->save, change, problem)) &&
         save_apply(&storage->unstored, (SaveChange){change.kind, change.key}, problem);
}

bool storage_set(Storage *storage, Bytes key, Bytes value, Problem *problem) {
  if (!storage_refresh(storage, problem)) return false;
  bool is_stored = bytes_compare(save_get(&storage->save, key), value) == 0 &&
                   save_get(&storage->unstored, key).size == 0;
  return is_stored || commit(storage, (SaveChange){CHANGE_ITEM, key, value}, problem);
}

bool storage_clear(Storage *storage, Problem *problem) {
  if (!storage_refresh(storage, problem)) return false;
  return storage->save.starts.count == 0 || commit(storage, (SaveChange){CHANGE_CLEAR}, problem);
}

bool storage_keep(Storage *storage, Bytes key, Bytes value, Problem *problem) {
  return save_set(&storage->unstored, key, value, problem);
}
