#include "world/depenetration.h"

#include "world/exits.h"
#include "world/hits.h"
#include "world/response.h"
#include "world/slide.h"

enum { MOST_EXITS = 4 }; /* in a step; each may leave only some of the solids */
static const double WIDEST_CAGE = 256;

/* A mover that walks by assignments to `x` lands inside what it should push. This pushes that peer
 * out of its way. False if the overlap is not of that kind. */
static bool push_by_jump(const Probe *probe, const Hit *exit) {
  Mover *peer = peer_of(probe, exit);
  Point way = exit->contact.normal;
  double stride = -point_dot(jump_of(probe->world, probe->mover->index), way);
  if (!peer || !exit->rule->pushes || is_floor(probe, way) || exit->contact.depth > stride + SKIN)
    return false;
  note_impact(probe, exit);
  mover_shove(probe->world, peer, point_scale(way, -exit->contact.depth), false);
  mover_carry_riders(probe->world, peer);
  return true;
}

Point mover_leave_solids(World *world, Mover *mover) {
  static const Point squeezes[] = {{0, 0}, {0, -1}, {0, 1}, {-1, 0}, {1, 0}};
  Entity *entity = &world->entities[mover->index];
  /* A polygon that has turned may be caught from any side now. */
  if (world_outline(world, mover->index)->swing != 0) entity->squeeze = SQUEEZE_NONE;
  if (entity->squeeze || !mover->starts_inside) return squeezes[entity->squeeze];
  for (int i = 0; i < MOST_EXITS; i++) {
    Probe probe;
    probe_start(&probe, world, mover, 0, true);
    Hit exit;
    bool is_free = find_exit(&probe, &exit);
    if (exit.solid == NOBODY) break;
    if (i == 0 && push_by_jump(&probe, &exit)) continue;
    mover_touch(world, mover, &exit);
    if (!is_free) return exit.contact.normal;
    Point *centre = &world->bodies[mover->index].centre;
    *centre = point_along(*centre, exit.contact.normal, exit.contact.depth);
    mover->base.contact.normal = (Point){0, 0};
  }
  return (Point){0, 0};
}

/* The solid that it overlaps most along the squeeze, at the end of the step; or NOBODY. */
static Hit find_squeezer(World *world, Mover *mover, Point squeeze) {
  Probe probe;
  probe_start(&probe, world, mover, 1, true);
  return exit_along(&probe, squeeze);
}

/* If the squeezer is a peer, that one has to go back instead. True if it is. */
static bool push_peer_back(World *world, Mover *mover, const Hit *squeezer) {
  Mover *peer = squeezer->rule->is_mutual ? mover_of(world, squeezer->solid) : NULL;
  if (!peer) return false;
  Point way = squeezer->contact.normal, *velocity = &world->velocities[peer->index];
  mover_shove(world, peer, point_scale(way, -squeezer->contact.depth), true);
  *velocity = point_along(*velocity, way, -max_double(point_dot(*velocity, way), 0));
  mover->carry = solid_travel(world, peer->index, world->origins[mover->index]);
  return true;
}

void mover_relieve(World *world, Mover *mover, Point squeeze) {
  Entity *entity = &world->entities[mover->index];
  if (fabs(squeeze.y) >= fabs(squeeze.x))
    entity->squeeze = squeeze.y < 0 ? SQUEEZE_UP : SQUEEZE_DOWN;
  else entity->squeeze = squeeze.x < 0 ? SQUEEZE_LEFT : SQUEEZE_RIGHT;
  Hit squeezer = find_squeezer(world, mover, squeeze);
  if (squeezer.solid != NOBODY) {
    mover_touch(world, mover, &squeezer);
    mover_shove(world, mover, point_scale(squeeze, squeezer.contact.depth), true);
    squeezer = find_squeezer(world, mover, squeeze);
  }
  if (squeezer.solid != NOBODY && push_peer_back(world, mover, &squeezer))
    squeezer = find_squeezer(world, mover, squeeze);
  if (squeezer.solid != NOBODY) { /* stop it, or a ball would come out later at any speed */
    Point *velocity = &world->velocities[mover->index];
    *velocity = point_along(*velocity, squeeze, -point_dot(*velocity, squeeze));
    return;
  }
  entity->squeeze = SQUEEZE_NONE;
}

/* Whether going along with a cage would take it into a solid that does not come too. */
static bool meets_other_solid(World *world, Mover *mover, Point start, Point travel) {
  Probe probe;
  probe_start(&probe, world, mover, 0, false);
  probe.passes_peers = true;
  probe.figure.collider.centre = start;
  Hit hit = first_hit(&probe, travel);
  return hit.solid != NOBODY &&
         point_length(point_sub(travel, hit.travel)) > point_length(travel) / 2;
}

/* Peers in a moving cage see its walls and each other at different times, and so may jam where
 * there is room. A cage is a wall that moves as the solid across from it does. */
void mover_keep_in_cage(World *world, Mover *mover, Point start, Wall wall) {
  Point travel = solid_travel(world, wall.solid, start);
  if (meets_other_solid(world, mover, start, travel)) return;
  Probe probe;
  probe_start(&probe, world, mover, 1, true);
  probe.passes_peers = true;
  probe.figure.collider.centre = point_add(start, travel);
  if (exit_along(&probe, wall.normal).contact.depth > 16 * SKIN) return;
  int opposite = first_hit(&probe, point_scale(wall.normal, WIDEST_CAGE)).solid;
  if (opposite < 0 || point_length(point_sub(travel, solid_travel(world, opposite, start))) > SKIN)
    return;
  mover_slide_from(&probe);
  world->entities[mover->index].squeeze = SQUEEZE_NONE;
}
