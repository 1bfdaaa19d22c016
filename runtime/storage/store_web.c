/* A save as one item of the browser's localStorage, which all games on a site share. */
#include <inttypes.h>

#include "base/strings.h"
#include "storage/store.h"

/* In store_web.js. */
enum { ITEM_REFUSED = -1 };
int local_storage_read(const char *key, void *to, size_t capacity); /* gives the whole size */
bool local_storage_write(const char *key, const void *bytes, size_t size);

struct Store {
  FilePath key;
  char header[SAVE_HEADER_SIZE]; /* of the item that the Save holds; its checksum tells a change */
  bool is_loaded;
  bool is_refused; /* so the Save is all that there is */
  Problem *notice;
};

/* As on a disk, a game is known by its id, or else by where it was made. */
Store *store_open(const FileRoots *game, const char *title, Problem *notice, Problem *problem) {
  Store store = {.notice = notice};
  if (!path_format(&store.key, problem, "tela %" PRIx64 " %s", game->has_id ? 0 : game->origin,
                   game->name.text))
    return NULL;
  store.is_refused = local_storage_read(store.key.text, NULL, 0) == ITEM_REFUSED;
  if (store.is_refused)
    problem_set(notice, "the browser lets this page store nothing, so saves last until it closes");
  Store *copy = malloc(sizeof store);
  if (!copy) return problem_set(problem, OUT_OF_MEMORY), NULL;
  return memcpy(copy, &store, sizeof store);
}

void store_close(Store *store) { free(store); }

static bool parse(Store *store, Save *save, Bytes item, Problem *problem) {
  Problem cause;
  SaveHealth health = save_parse(save, item, &cause);
  if (health == SAVE_INTACT) return true;
  problem_set(problem, "cannot use the save '%s': %s", store->key.text, cause.text);
  FilePath aside;
  if (health == SAVE_UNUSABLE || !path_format(&aside, problem, "damaged %s", store->key.text))
    return false;
  local_storage_write(aside.text, item.data, item.size);
  problem_set(store->notice, "%s; the game starts afresh", problem->text);
  return true;
}

bool store_load(Store *store, Save *save, Problem *problem) {
  char header[SAVE_HEADER_SIZE] = "";
  int size = store->is_refused ? 0 : local_storage_read(store->key.text, header, sizeof header);
  if (store->is_refused || (store->is_loaded && memcmp(header, store->header, sizeof header) == 0))
    return true;
  memcpy(store->header, header, sizeof header);
  save_clear(save);
  store->is_loaded = size <= 0;
  if (store->is_loaded) return true;
  uint8_t *item = malloc(size);
  if (!item) return problem_set(problem, OUT_OF_MEMORY);
  local_storage_read(store->key.text, item, size);
  store->is_loaded = parse(store, save, bytes_of(item, size), problem);
  free(item);
  return store->is_loaded;
}

static bool write_save(Store *store, const Save *save, Problem *problem) {
  Bytes item;
  if (!save_serialise(save, &item, problem)) return false;
  bool is_written = local_storage_write(store->key.text, item.data, item.size);
  memcpy(store->header, item.data, sizeof store->header);
  free(item.data);
  return is_written ||
         problem_set(problem, "QuotaExceededError: the browser's storage for this site is full");
}

bool store_change(Store *store, Save *save, SaveChange change, Problem *problem) {
  store->is_loaded = store_load(store, save, problem) && save_apply(save, change, problem) &&
                     (store->is_refused || write_save(store, save, problem));
  return store->is_loaded;
}
