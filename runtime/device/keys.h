/* The web's names for keys. A key's position is its USB usage number, whatever the layout. */
#pragma once
#include <stdint.h>

#include "device/event.h"

enum { KEY_POSITIONS = 264 }; /* past 255 are SDL's numbers for media keys */

const char *key_code_name(int position); /* "KeyA"; NULL for a position that has no name */
int key_position(const char *code_name); /* -1 for an unknown name */
int key_modifier(int position);          /* the MODIFIER_ that it holds, or 0 */

int key_location(int position); /* the web's `location` */

/* Whether it is that key; or for one such as Escape, whichever key the layout has made it. */
bool key_is(const KeyEvent *key, int position);
bool key_switches_fullscreen(const Event *event); /* F11, or Alt+Enter */

/* What a layout makes of a key. */
typedef struct {
  int acts_as;        /* for a key that types nothing: a position, a MEANS_ of os/desktop.h, or 0 */
  uint32_t character; /* or 0 */
  uint32_t unshifted; /* or 0 */
} KeyMeaning;

/* A guess from the event's position and modifiers, and what the layout has there unshifted: 0 for
 * what a US keyboard has. */
KeyMeaning key_guess_meaning(const Event *event, uint32_t unshifted);

/* Fills in `text` and `legacy_code`, and applies a modifier key to the event's own modifiers. */
void key_describe(Event *event, KeyMeaning meaning);

/* 0 unless the text is just one character. */
uint32_t only_character(const char *text);
