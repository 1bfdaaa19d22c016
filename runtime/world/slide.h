/* Moving one mover among the solids, from one time of impact to the next. */
#pragma once
#include "world/obstacles.h"

typedef struct {
  int solid; /* or NOBODY */
  Point normal;
} Wall;

/* Makes its own move, plus what its base adds, while the solids make theirs. Returns the direction
 * in which a solid squeezes it, or zero. `jam` is the wall, if any, that has jammed it among peers.
 */
Point mover_slide(World *world, Mover *mover, Wall *jam);

/* Puts the probe's mover as near to its present place as it can get from the probe's. */
void mover_slide_from(const Probe *probe);

/* Moves it at once, as far as the solids let it. A forced shove is passed on to any peer in the
 * way, even without `push`. */
void mover_shove(World *world, Mover *mover, Point move, bool is_forced);

/* Call when it has moved again: brings along the riders that had moved already, and theirs. */
void mover_carry_riders(World *world, Mover *mover);

/* Responds to a solid that it has been placed against: notes the contact, and stops or bounces its
 * velocity. */
void mover_touch(World *world, Mover *mover, const Hit *hit);

/* Keeps a hit for the collision handlers. */
void note_impact(const Probe *probe, const Hit *hit);
