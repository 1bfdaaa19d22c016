/* Finding the solids near a mover, and how each of them moves as the mover sees it. */
#pragma once
#include "world/narrow_phase.h"

/* The most that a floor drops for each pixel sideways, with a margin: see FLOOR_COSINE. */
static const double STEEPEST_FLOOR = 1.03;

/* A mover's shape at some place and moment of a step, for testing against the solids. */
typedef struct {
  World *world;
  Mover *mover;
  Figure figure;
  double time;        /* the fraction of the step that has passed */
  bool is_instant;    /* the solids stay where they are at `time` */
  bool is_first_look; /* nothing has moved yet, so even peers are where the last step left them */
  double down;        /* the sign of its gravity, or 0 */
  int passes;         /* a solid that it passes through, or NOBODY */
  bool passes_peers;
  int dropped_count;
  struct {
    Point normal;
    int peer;   /* or NOBODY, for any solid that comes at it with this normal */
  } dropped[4]; /* faces that it has given up avoiding, because it is squeezed */
} Probe;

/* Starts a probe where the mover is now. */
void probe_start(Probe *probe, World *world, Mover *mover, double time, bool is_instant);

/* NULL if the entity is not a mover. */
Mover *mover_of(const World *world, int index);

/* How far the game has moved it by assignments since the last step; zero if that was too far. */
Point jump_of(const World *world, int index);

/* How far a solid has taken a point in this step, by moving and turning. */
Point solid_travel(const World *world, int index, Point point);

/* How far its vehicle takes it in this step. */
Point drift_of(const World *world, const Mover *mover);

/* Call when a mover has moved, so that searches of its group still find it. */
void note_stray(World *world, int index);

static inline bool is_floor(const Probe *probe, Point normal) {
  return normal.y * probe->down < -FLOOR_COSINE;
}

/* An iterator over the convex parts of the solids near a probe. A turning solid is approximated: it
 * has its final angle all through the step, and slides as its point beside the mover does. */
typedef struct {
  const Probe *probe;
  Bounds bounds;
  Point move;
  int next_rule, next_solid;
  Hit hit;        /* the present solid; the contact is not set */
  Figure whole;   /* that solid, where it is at the probe's time */
  Point relative; /* the probe's move, as the solid sees it */
  double slop;    /* how far off that approximation may be, in pixels */
  bool is_peer;
  Parts parts;
} Obstacles;

/* Starts on the solids that the probe may meet as it goes by `move` in the rest of the step, other
 * than its own riders and attachments. It uses world->nearby, so only one can run at a time. */
void obstacles_start(Obstacles *each, const Probe *probe, Point move);
bool obstacles_next(Obstacles *each);

/* A shortcut for the usual level, whose solids are a tile map or two. True only if no solid is near
 * the mover's path. */
bool is_among_empty_tiles(const World *world, const Mover *mover);

/* Whether the probe overlaps the present part. */
bool is_inside(const Obstacles *each);

static inline bool is_one_way(const Obstacles *each) {
  return each->hit.rule->is_one_way || each->parts.is_one_way;
}
