/* Readers take no lock, since the file is only ever replaced whole. A writer locks, reads what
 * others have written, and adds its one change to that. */
#include "storage/storage.h"

#include <glib.h>
#include <string.h>

#include "files/durable.h"

#define SPARE_SUFFIX ".spare"

enum { LONGEST_PLACE = 64 };

/* A name that any file system keeps apart from all others is used as it is. Another keeps its
 * letters and digits and gains a hash, after a mark that no plain name has. */
static char *place_for(const char *name) {
  size_t length = strlen(name);
  if (length <= LONGEST_PLACE && strspn(name, G_CSET_a_2_z G_CSET_DIGITS "-_") == length)
    return g_strdup(name);
  g_autofree char *text = g_utf8_make_valid(name, -1);
  g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
  GString *place = g_string_new(NULL);
  for (const char *at = text; *at && place->len < LONGEST_PLACE; at = g_utf8_next_char(at)) {
    gunichar letter = g_utf8_get_char(at);
    g_string_append_unichar(place, g_unichar_isalnum(letter) ? letter : '_');
  }
  g_string_append_printf(place, "+%.24s", hash);
  return g_string_free(place, false);
}

bool storage_place(Storage *storage, const char *name, Problem *problem) {
  g_autofree char *place = place_for(name);
  storage->is_loaded = false;
  return user_data_path(place, "storage", &storage->path, problem);
}

static Edition edition_of(const char *path) {
  Edition edition = {file_stamp(path)};
  file_peek(path, edition.header, sizeof edition.header);
  return edition;
}

/* A missing file is an empty save. */
static SaveHealth read_save(Save *save, const char *path, Problem *problem) {
  save_clear(save);
  if (!file_may_exist(path)) return SAVE_SOUND;
  Bytes file;
  if (!file_read(path, &file, problem)) return SAVE_UNUSABLE;
  Problem cause;
  SaveHealth health = save_parse(save, file, &cause);
  free(file.data);
  if (health != SAVE_SOUND) problem_set(problem, "cannot use the save '%s': %s", path, cause.text);
  return health;
}

static bool is_current(const Storage *storage, const Edition *edition) {
  return storage->is_loaded && edition->stamp == storage->edition.stamp &&
         memcmp(edition->header, storage->edition.header, sizeof edition->header) == 0;
}

static bool load(Storage *storage, Problem *problem) {
  Edition edition = edition_of(storage->path.text);
  if (is_current(storage, &edition)) return true;
  SaveHealth health = read_save(&storage->save, storage->path.text, problem);
  storage->is_damaged = health == SAVE_DAMAGED;
  if (storage->is_damaged) {
    g_autofree char *spare = g_strconcat(storage->path.text, SPARE_SUFFIX, NULL);
    Problem cause = *problem;
    health = read_save(&storage->save, spare, problem);
    problem_set(&storage->notice, "%s; %s", cause.text,
                storage->save.starts.count ? "its spare copy is used" : "the game starts afresh");
  }
  storage->edition = edition;
  storage->is_loaded = health != SAVE_UNUSABLE;
  return storage->is_loaded;
}

/* Copies, because a crash after a move would leave no save, and that reads as an empty one. */
static bool set_aside_if_damaged(const char *path, Problem *problem) {
  Save save = {0};
  SaveHealth health = read_save(&save, path, problem);
  save_clear(&save);
  if (health != SAVE_DAMAGED) return health == SAVE_SOUND;
  g_autofree char *aside = NULL;
  for (int number = 1; !aside || file_stamp(aside) != 0; number++) {
    g_free(aside);
    aside = g_strdup_printf("%s.damaged-%d", path, number);
  }
  Bytes file;
  if (!file_read(path, &file, problem)) return false;
  bool is_kept = file_replace(aside, file, REACH_DISK, problem);
  free(file.data);
  return is_kept;
}

static bool write_save(Storage *storage, Problem *problem) {
  const char *path = storage->path.text;
  g_autofree char *spare = g_strconcat(path, SPARE_SUFFIX, NULL);
  if (storage->is_damaged &&
      !(set_aside_if_damaged(path, problem) && set_aside_if_damaged(spare, problem)))
    return false;
  Bytes file;
  if (!save_serialise(&storage->save, &file, problem)) return false;
  bool is_written = file_replace(path, file, REACH_DISK, problem);
  if (is_written) {
    file_replace(spare, file, REACH_CACHE, &(Problem){0}); /* the save is safe without it */
    storage->edition = edition_of(path);
    storage->is_damaged = false;
  }
  free(file.data);
  return is_written;
}

typedef struct {
  enum { CHANGE_NOTHING, CHANGE_ITEM, CHANGE_CLEAR } kind;
  Bytes key, value;
} Change;

static bool apply(Save *save, Change change, Problem *problem) {
  if (change.kind == CHANGE_CLEAR) save_clear(save);
  return change.kind != CHANGE_ITEM || save_set(save, change.key, change.value, problem);
}

static bool commit(Storage *storage, Change change, Problem *problem) {
  if (!*storage->path.text) return apply(&storage->save, change, problem);
  int lock = 0;
  if (!file_lock(storage->path.text, &lock, problem)) return false;
  storage->is_loaded = load(storage, problem) && apply(&storage->save, change, problem) &&
                       write_save(storage, problem);
  file_unlock(lock);
  return storage->is_loaded;
}

bool storage_refresh(Storage *storage, Problem *problem) {
  if (!*storage->path.text) return true;
  if (!load(storage, problem)) return false;
  if (!storage->is_damaged || commit(storage, (Change){CHANGE_NOTHING}, problem)) return true;
  return load(storage, problem); /* a folder that cannot be mended can still be read */
}

bool storage_set(Storage *storage, Bytes key, Bytes value, Problem *problem) {
  if (!storage_refresh(storage, problem)) return false;
  return bytes_compare(save_get(&storage->save, key), value) == 0 ||
         commit(storage, (Change){CHANGE_ITEM, key, value}, problem);
}

bool storage_clear(Storage *storage, Problem *problem) {
  if (!storage_refresh(storage, problem)) return false;
  return storage->save.starts.count == 0 || commit(storage, (Change){CHANGE_CLEAR}, problem);
}
