/* The Unicode Bidirectional Algorithm (UAX #9), for one line without tabs or breaks. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"

typedef struct {
  uint8_t level;     /* the result: odd is right to left */
  uint8_t class;     /* as Unicode gives it */
  uint8_t type;      /* as the rules change it */
  uint8_t embedding; /* the level that the control characters give it */
  bool is_resolved;
  int partner; /* of an isolate or a bracket that opens: where it closes, or 0 */
} BidiCharacter;

typedef ARRAY(BidiCharacter) Bidi;

/* False if a left-to-right line of this text would keep its order. */
bool bidi_has_right_to_left(const uint32_t *text, int count);

/* Sets the characters' levels, and fills `order` with their indices from left to right.
 * False when out of memory. */
bool bidi_reorder(Bidi *bidi, const uint32_t *text, int count, bool is_rtl, int *order);
