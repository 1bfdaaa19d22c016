#include "loop/pacer.h"

#include "base/geometry.h"

enum { MOST_FRAMES_AT_ONCE = 4 };

/* The share of a frame by which the schedule gives way to a display that holds a frame up. It lets
 * a 59.94 Hz display set the pace, so that no frame is ever doubled to catch up with 60. */
static const double GIVE = 0.0015;

/* Jitter in the wait for a refresh must not count as a whole frame missed. */
static const double LENIENCE = 0.25;

double pacer_time_to_wait(Pacer *pacer, double now, double fps) {
  if (pacer->next_due > 0) pacer->next_due += clamp(now - pacer->next_due, 0, GIVE / fps);
  return max_double(0, pacer->next_due - now);
}

int pacer_frames_due(Pacer *pacer, double now, double fps) {
  if (now < pacer->next_due) return 0;
  double missed = max_double(0, (now - pacer->next_due) * fps - LENIENCE);
  if (pacer->next_due == 0 || missed >= MOST_FRAMES_AT_ONCE) { /* after a stall, just go on */
    pacer->next_due = now + 1 / fps;
    return 1;
  }
  int count = (int)missed + 1;
  pacer->next_due += count / fps;
  return count;
}
