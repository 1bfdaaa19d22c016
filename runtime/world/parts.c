#include "world/parts.h"

#include <string.h>

#include "world/snug.h"

static int words_of(PartSet set) { return parts_before(set, PART_KINDS); }

static void move_words(PartWord *to, const PartWord *from, int count) {
  // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): whoever has parts has words
  memmove(to, from, count * sizeof(PartWord));
}

void *parts_own(Parts *parts, int index, PartKind kind) {
  if (parts_have(parts, index, kind)) return parts_find(parts, index, kind);
  PartSet set = parts->sets[index];
  int before = parts_before(set, kind), held = words_of(set), added = words_of(1 << kind);
  int old = set ? parts->starts[index] : parts->words.count;
  int start = old + held == parts->words.count ? old : parts->words.count; /* the last can grow */
  if (!ARRAY_FIT(&parts->words, start + held + added)) return NULL;

  PartWord *words = parts->words.items, *part = words + start + before;
  move_words(part + added, words + old + before, held - before);
  move_words(words + start, words + old, before);
  if (kind < PART_STEERING) move_words(part, field_part(&DEFAULT_PARTS, kind), added);
  else memset(part, 0, part_size(kind));
  if (start != old) parts->unused += held;
  parts->words.count = start + held + added;
  parts->starts[index] = start;
  parts->sets[index] |= 1 << kind;
  return part;
}

void parts_drop(Parts *parts, int index, PartSet dropped) {
  PartSet set = parts->sets[index], kept = set & ~dropped;
  if (kept == set) return;
  PartWord *words = parts->words.items + parts->starts[index];
  for (PartKind kind = 0; kept >> kind; kind++)
    move_words(words + parts_before(kept, kind), words + parts_before(set, kind),
               words_of(kept & 1 << kind));
  parts->unused += words_of(set & dropped);
  parts->sets[index] = kept;
}

void parts_close_gaps(Parts *parts, int entity_count) {
  if (parts->unused <= (parts->words.count + entity_count) / 8) return;
  Parts packed = {parts->sets, parts->starts};
  if (!ARRAY_FIT(&packed.words, parts->words.count - parts->unused + 1)) return; /* it can wait */
  for (int i = 0; i < entity_count; i++) {
    if (!parts->sets[i]) continue;
    int held = words_of(parts->sets[i]);
    move_words(packed.words.items + packed.words.count, parts->words.items + parts->starts[i],
               held);
    packed.starts[i] = packed.words.count;
    packed.words.count += held;
  }
  ARRAY_FREE(&parts->words);
  *parts = packed;
}
