/* Getting a mover out of the solids that it overlaps, before and after its move. A squeeze is the
 * direction in which a solid pushes a mover that has no room to give way, or zero. */
#pragma once
#include "world/slide.h"

/* Before it moves: takes it out of any solids that it starts in. Returns the squeeze that prevents
 * that, or the one that is left from the last step. */
Point mover_leave_solids(World *world, Mover *mover);

/* After it has moved: pushes it as far out of a squeeze as it can go, and sets `squeezed`. */
void mover_relieve(World *world, Mover *mover, Point squeeze);

/* For a mover that has slid from `start`, and jammed. A cage crushes nothing: if the wall is part
 * of one, this brings the mover back inside, even if that puts it in a peer until the next step. */
void mover_keep_in_cage(World *world, Mover *mover, Point start, Wall wall);
