#include "storage/storage.h"

bool storage_open(Storage *storage, const FileRoots *game, Problem *problem) {
  storage_release(storage);
  storage->store = store_open(game, &storage->notice, problem);
  return storage->store;
}

void storage_release(Storage *storage) {
  save_clear(&storage->save);
  store_close(storage->store);
  storage->store = NULL;
}

bool storage_refresh(Storage *storage, Problem *problem) {
  return !storage->store || store_load(storage->store, &storage->save, problem);
}

static bool commit(Storage *storage, SaveChange change, Problem *problem) {
  return storage->store ? store_change(storage->store, &storage->save, change, problem)
                        : save_apply(&storage->save, change, problem);
}

bool storage_set(Storage *storage, Bytes key, Bytes value, Problem *problem) {
  if (!storage_refresh(storage, problem)) return false;
  return bytes_compare(save_get(&storage->save, key), value) == 0 ||
         commit(storage, (SaveChange){CHANGE_ITEM, key, value}, problem);
}

bool storage_clear(Storage *storage, Problem *problem) {
  if (!storage_refresh(storage, problem)) return false;
  return storage->save.starts.count == 0 || commit(storage, (SaveChange){CHANGE_CLEAR}, problem);
}
