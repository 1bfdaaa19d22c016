#include "loop/pacer.h"

enum { MOST_FRAMES_AT_ONCE = 4 };

int pacer_frames_due(Pacer *pacer, double now, double fps) {
  if (now < pacer->next_due) return 0;
  double missed = (now - pacer->next_due) * fps;
  if (pacer->next_due == 0 || missed >= MOST_FRAMES_AT_ONCE) { /* after a stall, just go on */
    pacer->next_due = now + 1 / fps;
    return 1;
  }
  int count = (int)missed + 1;
  pacer->next_due += count / fps;
  return count;
}
