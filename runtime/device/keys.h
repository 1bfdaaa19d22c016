/* The web's names for keys. A key's position is its USB usage number, whatever the layout. */
#pragma once
#include <stdint.h>

#include "device/event.h"

enum { KEY_POSITIONS = 256 };

const char *key_code_name(int position); /* "KeyA"; NULL for a position that has no name */
int key_position(const char *code_name); /* -1 for an unknown name */
int key_modifier(int position);          /* the MODIFIER_ that it holds, or 0 */

bool key_switches_fullscreen(const Event *event); /* F11, or Alt+Enter */

/* Fills in `text` and `legacy_code` from the event's position and modifiers. `character` is what
 * the layout has there unshifted, or 0 for what a US keyboard has. */
void key_describe(Event *event, uint32_t character, bool has_caps_lock);

/* 0 unless the text is just one character. */
uint32_t only_character(const char *text);
