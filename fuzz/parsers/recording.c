#include "loop/input.h"
#include "replay/journal.h"
#include "target.h"

static void replay(Journal *journal) {
  Input input = {0};
  Problem problem;
  journal_find_storage(journal, 0, &(Bytes){0});
  while (journal_replays_next_frame(journal)) {
    input_start_frame(&input);
    journal_start_frame(journal);
    for (Event event; journal_take_event(journal, &event);) input_push(&input, &event);
    journal_write_events(journal, input.queue.items, input.queue.count, &problem);
    for (Event event; input_take(&input, &event);) continue;
    journal_real(journal, RECORD_CLOCK, 0);
    if (journal_wants_hashes(journal)) journal_end_frame(journal, 0, &problem);
  }
  ARRAY_FREE(&input.queue);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Journal journal = {0};
  Problem problem;
  if (journal_replay(&journal, (Bytes){(uint8_t *)data, size}, REPLAY_EXACT, &problem) &&
      journal_start(&journal, "game", &(int64_t){0}, NULL, &problem))
    replay(&journal);
  journal_clear(&journal);
  return 0;
}
