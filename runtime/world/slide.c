/* Collide and slide. A mover only ever moves along a sweep that has been tested, so it never enters
 * a solid. When solids close in and leave it no way, it "drops" one face, which then passes into
 * it: for choice that of a peer, which can be pushed away afterwards, or else that of a moving
 * solid. So it is never pushed through something that stands still. */
#include "world/slide.h"

#include "world/attachments.h"
#include "world/hits.h"
#include "world/response.h"

enum { MOST_IMPACTS = 1024, MOST_BOUNCES_AT_ONCE = 4, LONGEST_PUSHED_ROW = 256 };
enum { MOST_BLOWS = 4 }; /* in a step, or solids that close in would speed a ball up without end */
enum { MOST_SHOVES = 16 }; /* of one mover in a step, so that the cost of a crowd stays linear */

typedef struct {
  Probe probe;
  Point own, carry; /* its own move, and what its base adds, each for a whole step */
  Point move;       /* their sum, as the faces deflect it */
  bool is_carried, is_supported, is_forced;
  bool walks;           /* it has been on a floor, and so follows the ground downhill */
  int blows;            /* bounces off solids that came at it */
  double dropped_reach; /* how far along its normal the first dropped face would have pushed it */
  bool has_met_peer, has_bounced_off_peer;
  Point landing;     /* where its flight after that bounce would end */
  bool is_hindered;  /* it has hit something */
  bool is_held_back; /* something has kept it from following its vehicle */
  bool is_jammed;    /* the faces have left it no way */
  Wall pusher;       /* the last solid that came at it, other than a peer */

  /* The faces that it touches now. `faces` bound its move, and `brakes` its velocity. */
  int face_count;
  Point velocity; /* before the brakes */
  Barrier faces[MOST_BARRIERS], brakes[MOST_BARRIERS];
  int solids[MOST_BARRIERS];
} Slide;

void note_impact(const Probe *probe, const Hit *hit) {
  World *world = probe->world;
  if (hit->solid == WORLD_BOUNDARY || world->handlers.count == 0) return;
  Collision collision = {probe->mover->index, hit->solid, false, hit->contact};
  collision.contact.time = probe->time;
  if (world->impacts.count == WORLD_MAX_CONTACTS) world_fail(world, TOO_MANY_CONTACTS);
  else if (!ARRAY_PUSH(&world->impacts, collision)) world_fail(world, OUT_OF_MEMORY);
}

/* Bounces it off a face. `duration` is the fraction of the step since the last impact. False if it
 * does not bounce, or comes to rest instead. */
static bool try_bounce(Slide *slide, const Hit *hit, double duration) {
  const Probe *probe = &slide->probe;
  double frames = probe->world->frames, bounce = bounce_of(probe, hit);
  if (bounce == 0 || probe->is_instant || slide->face_count >= MOST_BOUNCES_AT_ONCE ||
      slide->blows >= MOST_BLOWS)
    return false;
  Rebound rebound = {world_forces(probe->world, probe->mover->index)->acceleration,
                     duration * frames,
                     (1 - probe->time) * frames,
                     hit->contact.normal,
                     surface_speed(&slide->probe, hit, slide->carry),
                     bounce};
  Mover *peer = peer_of(probe, hit);
  rebound.is_surface_still = peer;
  if (slide->is_supported && !is_floor(probe, rebound.normal)) rebound.gravity.y = 0;
  Point chord = point_scale(slide->own, 1 / frames);
  if (!rebound_is_lively(&rebound, chord)) return false;
  slide->blows += rebound.surface_speed > 0;
  if (peer && peer->index != probe->mover->base.solid) bounce_peer(probe, hit, chord, &rebound);
  slide->own = point_scale(rebound_chord(&rebound, chord), frames);
  slide->has_bounced_off_peer = peer;
  slide->landing = point_along(probe->figure.collider.centre, point_add(slide->own, slide->carry),
                               1 - probe->time);
  /* Now the same for its velocity, which is that of a whole frame that ends with this step. */
  chord = point_along(slide->velocity, rebound.gravity, (1 - rebound.before - rebound.after) / 2);
  slide->velocity =
      point_along(rebound_chord(&rebound, chord), rebound.gravity, (rebound.after - 1) / 2);
  return true;
}

/* Shoves a peer that is in its way, if it may. True if the peer has given way at all. */
/* NOLINTNEXTLINE(misc-no-recursion): LONGEST_PUSHED_ROW deep at most */
static bool try_push(Slide *slide, const Hit *hit, double left) {
  World *world = slide->probe.world;
  Mover *peer = peer_of(&slide->probe, hit);
  Point normal = hit->contact.normal;
  if (!peer || peer->is_sliding || world->solver.depth == LONGEST_PUSHED_ROW ||
      (point_dot(peer->jam, normal) > 0.99 && peer->is_jam_forced >= slide->is_forced))
    return false;
  if (!slide->is_forced && (!hit->rule->pushes || is_floor(&slide->probe, normal))) return false;
  double distance = -point_dot(point_sub(slide->move, hit->travel), normal) * left;
  if (distance <= SKIN / 2 || peer->shoves++ >= MOST_SHOVES) return false;
  /* What it pushes must see it where it is now, but for the drift that they share. */
  const Probe *probe = &slide->probe;
  double drifted = probe->is_instant ? 0 : probe->time;
  world->bodies[probe->mover->index].centre =
      point_along(probe->figure.collider.centre, drift_of(world, probe->mover), -drifted);
  note_stray(world, probe->mover->index);
  Point before = world->bodies[peer->index].centre;
  mover_shove(world, peer, point_scale(normal, -distance), slide->is_forced);
  mover_carry_riders(world, peer);
  double given = point_dot(point_sub(before, world->bodies[peer->index].centre), normal);
  if (given > SKIN) return true;
  peer->jam = normal;
  peer->is_jam_forced = slide->is_forced;
  return false;
}

/* If the face is a floor, stops its fall, and lets the floor carry it for the rest of the step. */
static void land(Slide *slide, const Hit *hit, BarrierKind kind) {
  const Probe *probe = &slide->probe;
  bool is_level = hit->contact.normal.y < -1 + 1e-9; /* this carries even a mover without `ay` */
  if (probe->is_instant || !(is_level || is_floor(probe, hit->contact.normal))) return;
  if (bounce_of(probe, hit) > 0 && hit->travel.y * probe->down < 0 &&
      slide->own.y * probe->down < 0)
    slide->own.y = slide->velocity.y = 0; /* its last bounce is over, on a floor that rises */
  bool falls = slide->own.y * probe->down > 0;
  if (!slide->is_carried)
    slide->carry =
        (Point){hit->travel.x, falls || slide->own.y == 0 ? hit->travel.y * fabs(probe->down) : 0};
  slide->is_carried = slide->is_supported = true;
  if (kind != BARRIER_FLOOR) return;
  if (slide->velocity.y * probe->down > 0) slide->velocity.y = 0;
  if (falls) slide->own.y = 0;
  slide->walks = slide->own.y == 0;
}

/* Gives up a face that squeezes it. False if there is none to give up. */
static bool drop_face(Slide *slide) {
  Probe *probe = &slide->probe;
  slide->is_jammed = true;
  int worst =
      barriers_weakest(slide->faces, slide->face_count, point_add(slide->own, slide->carry));
  if (worst < 0 || probe->dropped_count == COUNT_OF(probe->dropped)) return false;
  if (probe->dropped_count == 0)
    slide->dropped_reach = point_dot(probe->figure.collider.centre, slide->faces[worst].normal) +
                           slide->faces[worst].least * (1 - probe->time);
  probe->dropped[probe->dropped_count].normal = slide->faces[worst].normal;
  probe->dropped[probe->dropped_count++].peer =
      slide->faces[worst].is_soft ? slide->solids[worst] : NOBODY;
  slide->faces[worst] = (Barrier){0};
  return true;
}

/* Adds a face to those that it touches, and turns its move along them. False if it is stuck. */
static bool deflect(Slide *slide, const Hit *hit, bool has_bounced) {
  if (slide->face_count == MOST_BARRIERS) {
    slide->is_jammed = true;
    return false;
  }
  Point normal = hit->contact.normal;
  BarrierKind kind = has_bounced ? BARRIER_PLAIN : kind_of_face(&slide->probe, hit);
  entity_note_support(&slide->probe.world->entities[slide->probe.mover->index], normal);
  Point lag = point_sub(hit->travel, drift_of(slide->probe.world, slide->probe.mover));
  slide->is_held_back |=
      point_dot(lag, normal) > SKIN && hit->solid != slide->probe.mover->base.solid;
  bool is_wedged = slide->own.y > 0 && slide->probe.down > 0 &&
                   barriers_wedge(slide->faces, slide->face_count, normal);
  if (is_wedged) slide->probe.world->entities[slide->probe.mover->index].on_ground = true;
  if (!has_bounced) land(slide, hit, kind);
  /* A solid takes speed away, and gives none. */
  Barrier brake = {normal, min_double(surface_speed(&slide->probe, hit, slide->carry), 0), kind};
  slide->brakes[slide->face_count] = has_bounced || kind == BARRIER_FLOOR ? (Barrier){0} : brake;
  slide->solids[slide->face_count] = hit->solid;
  slide->faces[slide->face_count++] = barrier_of(&slide->probe, hit, kind);
  if (!slide->probe.is_instant) {
    Point *velocity = velocity_of(&slide->probe);
    *velocity = slide->velocity;
    barriers_deflect(slide->brakes, slide->face_count, velocity);
  }
  do slide->move = point_add(slide->own, slide->carry);
  while (!barriers_deflect(slide->faces, slide->face_count, &slide->move) && drop_face(slide));
  if (is_wedged && !slide->probe.is_instant && point_length(slide->move) < SKIN)
    *velocity_of(&slide->probe) = slide->velocity = (Point){0, 0};
  return true;
}

/* A walker that has gone up a slope goes on rising past the crest. If it then hits something, such
 * as the top of a doorway, this puts it back on the ground to try again on the level. */
static bool come_down(Slide *slide, Point start) {
  if (!slide->walks || slide->own.y != 0 || slide->face_count > 0 ||
      slide->move.y == slide->carry.y)
    return false;
  Probe probe = slide->probe;
  Point *centre = &slide->probe.figure.collider.centre;
  double rise = (start.y + slide->carry.y * probe.time - centre->y) * probe.down;
  if (rise <= SKIN) return false;
  Point move = {0, rise * probe.down};
  probe.is_instant = true;
  Hit hit = first_hit(&probe, move);
  if (!is_floor(&probe, hit.contact.normal)) return false;
  *centre = point_along(*centre, move, hit.contact.time);
  slide->move = point_add(slide->own, slide->carry);
  return true;
}

/* Goes from impact to impact until the move is used up. `known` is the first impact, or NULL. */
/* NOLINTNEXTLINE(misc-no-recursion): as try_push */
static void run(Slide *slide, const Hit *known) {
  Probe *probe = &slide->probe;
  Point *centre = &probe->figure.collider.centre, start = *centre;
  double left = 1;
  for (int impacts = known ? -1 : 0; impacts < MOST_IMPACTS; impacts++) {
    Point leg = point_scale(slide->move, left);
    Hit hit = impacts < 0 ? *known : first_hit(probe, leg);
    if (hit.solid == NOBODY) {
      *centre = point_add(*centre, leg);
      return;
    }
    double duration = hit.contact.time * left;
    *centre = point_along(*centre, slide->move, duration);
    hit.contact.point = point_along(hit.contact.point, hit.travel, duration);
    left -= duration;
    if (!probe->is_instant) probe->time = 1 - left;
    if (duration * (point_length(slide->move) + point_length(hit.travel)) > 4 * SKIN) {
      slide->face_count = 0;
      slide->velocity = *velocity_of(probe);
    }
    slide->is_hindered |= impacts >= 0;
    if (!is_floor(probe, hit.contact.normal) && come_down(slide, start)) continue;
    slide->has_met_peer |= peer_of(probe, &hit) && hit.solid != probe->mover->base.solid;
    if (point_dot(hit.travel, hit.contact.normal) > 0 && !peer_of(probe, &hit))
      slide->pusher = (Wall){hit.solid, hit.contact.normal};
    note_impact(probe, &hit);
    bool has_bounced = try_bounce(slide, &hit, duration);
    if (!has_bounced && try_push(slide, &hit, left)) continue;
    if (!deflect(slide, &hit, has_bounced)) return;
  }
}

/* A walker's move is level or uphill, so going down a slope or over a crest leaves it a little in
 * the air. This puts it back on the ground, if that is near enough. */
static void follow_ground(Slide *slide, Point start) {
  Probe *probe = &slide->probe;
  Point *centre = &probe->figure.collider.centre;
  double rise = max_double((start.y + slide->carry.y - centre->y) * probe->down, 0);
  double reach = STEEPEST_FLOOR * fabs(slide->own.x) + rise + probe->mover->drop + 16 * SKIN;
  Point move = {0, reach * probe->down};
  if (!probe->is_instant) probe->time = 1;
  probe->is_instant = true;
  Hit hit = first_hit(probe, move);
  if (hit.solid == NOBODY || !is_floor(probe, hit.contact.normal)) return;
  *centre = point_along(*centre, move, hit.contact.time);
  note_impact(probe, &hit);
  entity_note_support(&probe->world->entities[probe->mover->index], hit.contact.normal);
}

/* Rounding must not leave something that rests on whole pixels at 99.99999999. */
static double snapped(double value) {
  double near = rint(value * 256) / 256;
  return fabs(value - near) < 1e-9 ? near : value;
}

static void finish(Slide *slide) {
  World *world = slide->probe.world;
  int index = slide->probe.mover->index;
  Point centre = slide->probe.figure.collider.centre, *velocity = &world->velocities[index];
  if (slide->is_hindered || slide->is_carried) {
    centre = (Point){snapped(centre.x), snapped(centre.y)};
    *velocity = (Point){clamp(velocity->x, -WORLD_MAX_NUMBER, WORLD_MAX_NUMBER),
                        clamp(velocity->y, -WORLD_MAX_NUMBER, WORLD_MAX_NUMBER)};
  }
  world->bodies[index].centre = centre;
  slide->probe.mover->is_sliding = false;
  note_stray(world, index);
}

/* Call after starting its probe. */
static void start(Slide *slide, Point own) {
  slide->own = slide->move = own;
  slide->carry = (Point){0, 0};
  slide->is_carried = slide->is_supported = slide->is_forced = slide->walks = false;
  slide->has_met_peer = slide->has_bounced_off_peer = slide->is_hindered = slide->is_held_back =
      false;
  slide->is_jammed = false;
  slide->pusher.solid = NOBODY;
  slide->face_count = slide->blows = 0;
  slide->velocity = *velocity_of(&slide->probe);
  slide->probe.mover->is_sliding = true;
}

/* For a mover that has dropped a face: tries to get ahead of that face again. Returns the direction
 * in which it is squeezed. */
static Point catch_up(const Slide *slide) {
  World *world = slide->probe.world;
  Mover *mover = slide->probe.mover;
  int chosen = 0; /* the first face that is not a peer's, if there is one */
  for (int i = slide->probe.dropped_count - 1; i >= 0; i--) {
    if (slide->probe.dropped[i].peer == NOBODY) chosen = i;
    else mover->barges = true;
  }
  Point way = slide->probe.dropped[chosen].normal;
  /* The peers that were in its way may yet make room, even if the solid has gone right through. */
  double lag = slide->dropped_reach - point_dot(world->bodies[mover->index].centre, way);
  if (slide->has_met_peer && !mover->barges && lag > 0)
    mover_shove(world, mover, point_scale(way, lag), true);
  return way;
}

Point mover_slide(World *world, Mover *mover, Wall *jam) {
  Slide slide;
  probe_start(&slide.probe, world, mover, 0, false);
  start(&slide, mover->move);
  Point from = slide.probe.figure.collider.centre;
  Hit base = mover->base;
  base.contact.time = 0;
  if (base.solid != NOBODY) {
    base.travel = solid_travel(world, base.solid, world->origins[mover->index]);
    slide.carry = mover->carry = base.travel;
    slide.is_carried = true;
    slide.move = point_add(slide.own, slide.carry);
  }
  /* If the normal of its base is known, it starts with a hit on that, which saves a search. */
  bool starts_on_base = base.solid != NOBODY && !point_equal(base.contact.normal, (Point){0, 0});
  if (base.solid != NOBODY && !starts_on_base) {
    base.contact.normal.y = -slide.probe.down;
    land(&slide, &base, kind_of_face(&slide.probe, &base));
    *velocity_of(&slide.probe) = slide.velocity;
    if (slide.walks) entity_note_support(&world->entities[mover->index], base.contact.normal);
    slide.move = point_add(slide.own, slide.carry);
  }
  run(&slide, starts_on_base ? &base : NULL);
  bool stands = starts_on_base && !slide.is_hindered && slide.own.x == 0 && mover->drop == 0;
  bool is_let_go = base.solid == NOBODY && mover->drop > 0;
  if (is_let_go || (slide.walks && slide.own.y == 0 && !stands)) follow_ground(&slide, from);
  if (slide.has_bounced_off_peer) keep_energy(&slide.probe, slide.landing);
  if (slide.is_held_back) mover->vehicle = NOBODY;
  finish(&slide);
  mover->state = MOVER_DONE;
  *jam = slide.is_jammed && world_group(world, mover->index)->has_peers ? slide.pusher
                                                                        : (Wall){NOBODY};
  return slide.probe.dropped_count > 0 ? catch_up(&slide) : (Point){0, 0};
}

/* NOLINTNEXTLINE(misc-no-recursion): as try_push */
void mover_shove(World *world, Mover *mover, Point move, bool is_forced) {
  Slide slide;
  probe_start(&slide.probe, world, mover, mover->state == MOVER_DONE, true);
  start(&slide, move);
  slide.is_forced = is_forced;
  slide.is_hindered = true;
  Point from = slide.probe.figure.collider.centre;
  world->solver.depth++;
  run(&slide, NULL);
  world->solver.depth--;
  if (mover->base.solid != NOBODY && move.y * slide.probe.down >= 0) follow_ground(&slide, from);
  finish(&slide);
  mover->base.contact.normal = (Point){0, 0}; /* it is somewhere else now */
  attachments_follow(world, mover->index);
}

void mover_slide_from(const Probe *probe) {
  Slide slide;
  slide.probe = *probe;
  Point place = probe->world->bodies[probe->mover->index].centre;
  start(&slide, point_sub(place, probe->figure.collider.centre));
  run(&slide, NULL);
  finish(&slide);
}

/* NOLINTNEXTLINE(misc-no-recursion): as try_push */
void mover_carry_riders(World *world, Mover *mover) {
  Solver *solver = &world->solver;
  int floor = solver->stack.count;
  for (;; mover = &solver->movers.items[solver->stack.items[--solver->stack.count]]) {
    for (int at = mover->first_rider; at != NOBODY; at = solver->movers.items[at].next_rider) {
      Mover *rider = &solver->movers.items[at];
      if (rider->state != MOVER_DONE || rider->is_sliding) continue;
      Point carry = solid_travel(world, rider->base.solid, world->origins[rider->index]);
      Point lag = point_sub(carry, rider->carry);
      if (fabs(lag.x) + fabs(lag.y) < SKIN / 4 || rider->shoves++ >= 2 * MOST_SHOVES) continue;
      rider->carry = carry;
      mover_shove(world, rider, lag, false);
      if (!ARRAY_PUSH(&solver->stack, at)) world_fail(world, OUT_OF_MEMORY);
    }
    if (solver->stack.count == floor) return;
  }
}

void mover_touch(World *world, Mover *mover, const Hit *hit) {
  Slide slide;
  probe_start(&slide.probe, world, mover, mover->state == MOVER_DONE, false);
  start(&slide, mover->move);
  note_impact(&slide.probe, hit);
  if (hit->solid != mover->base.solid) deflect(&slide, hit, try_bounce(&slide, hit, 0));
  if (bounce_of(&slide.probe, hit) > 0) mover->move = slide.own;
  mover->is_sliding = false;
}
