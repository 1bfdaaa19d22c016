/* On the web no thread pulls from the source, so its samples are queued ahead of time. */
#include <stddef.h>

#include "device/speaker.h"

/* In speaker_web.js. */
bool page_sound_open(int rate);
void page_sound_close(void);
int page_sound_wanted(int most); /* frames */
void page_sound_queue(const Stereo *frames, int count);

static struct Speaker {
  bool is_open;
  SpeakerFill *fill;
  void *source; /* NULL for silence */
} the_speaker;

Speaker *speaker_open(Problem *problem) {
  the_speaker.is_open = page_sound_open(OUTPUT_RATE);
  if (the_speaker.is_open) return &the_speaker;
  problem_set(problem, "the browser has no Web Audio");
  return NULL;
}

void speaker_close(Speaker *speaker) {
  if (speaker) page_sound_close();
  the_speaker.is_open = false;
}

void speaker_lock(Speaker *speaker) {}
void speaker_unlock(Speaker *speaker) {}

void speaker_attach(Speaker *speaker, SpeakerFill *fill, void *source) {
  speaker->fill = fill;
  speaker->source = source;
}

void speaker_detach(Speaker *speaker, const void *source) {
  if (speaker->source == source) speaker->source = NULL;
}

/* share/web/loader.js calls this after each refresh of the display. */
void speaker_mix_ahead(void) {
  static Stereo frames[OUTPUT_RATE / 2];
  int count = the_speaker.source ? page_sound_wanted(sizeof frames / sizeof *frames) : 0;
  if (count == 0) return;
  the_speaker.fill(the_speaker.source, frames, count);
  page_sound_queue(frames, count);
}
