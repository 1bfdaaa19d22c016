#include "loop/input.h"

#include <string.h>

bool input_push(Input *input, const Event *event) {
  /* A mouse may report a thousand times a second; as in a browser, a frame gets the last place. */
  bool replaces_last = event->type == EVENT_POINTER_MOVE || event->type == EVENT_RESIZE;
  if (replaces_last && input->queue.count > input->next &&
      input->queue.items[input->queue.count - 1].type == event->type)
    input->queue.count--;
  return ARRAY_PUSH(&input->queue, *event);
}

void input_start_frame(Input *input) { memset(input->keys_pressed, 0, sizeof input->keys_pressed); }

/* False for the release of something that this game never saw pressed. */
static bool apply(Input *input, const Event *event) {
  bool was_down = true;
  switch (event->type) {
  case EVENT_KEY_DOWN:
    input->keys_pressed[event->key.position] |= !event->key.is_repeat;
    input->keys_down[event->key.position] = true;
    break;
  case EVENT_KEY_UP:
    was_down = input->keys_down[event->key.position];
    input->keys_down[event->key.position] = false;
    break;
  case EVENT_POINTER_DOWN: input->buttons_down |= 1 << event->pointer.button; break;
  case EVENT_POINTER_UP:
    was_down = input->buttons_down & 1 << event->pointer.button;
    input->buttons_down &= ~(1 << event->pointer.button);
    break;
  default: break;
  }
  return was_down;
}

bool input_take(Input *input, Event *event) {
  while (input->next < input->queue.count) {
    *event = input->queue.items[input->next++];
    if (apply(input, event)) return true;
  }
  input->next = input->queue.count = 0;
  return false;
}

int input_queued_modifiers(const Input *input) {
  int modifiers = 0;
  for (int position = 0; position < KEY_POSITIONS; position++)
    if (input->keys_down[position]) modifiers |= key_modifier(position);
  for (int i = input->next; i < input->queue.count; i++) {
    const Event *event = &input->queue.items[i];
    if (event->type == EVENT_KEY_DOWN) modifiers |= key_modifier(event->key.position);
    if (event->type == EVENT_KEY_UP) modifiers &= ~key_modifier(event->key.position);
  }
  return modifiers;
}
