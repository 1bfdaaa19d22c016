/* A game's queue of events, and what they have left pressed. The state follows from the events
 * alone, never from the devices, so that a spec and real play agree. */
#pragma once
#include "base/array.h"
#include "platform/keys.h"

/* All zero to start with. */
typedef struct {
  ARRAY(Event) queue;
  int next; /* in the queue */
  bool keys_down[KEY_POSITIONS];
  bool keys_pressed[KEY_POSITIONS]; /* in this frame */
  int buttons_down;                 /* a bit for each button */
} Input;

bool input_push(Input *input, const Event *event); /* false when out of memory */
void input_start_frame(Input *input);

/* Takes the next event and applies it to the state. */
bool input_take(Input *input, Event *event);

/* The MODIFIER_ bits of the keys that will be down once the queue is taken. */
int input_queued_modifiers(const Input *input);
