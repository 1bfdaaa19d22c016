/* Finds the contacts that handlers wait for. */
#include "world/search.h"
#include "world/step.h"

int64_t world_add_handler(World *world, int a, int b, bool repeats) {
  if (ARRAY_PUSH(&world->handlers, (Handler){world->last_handler + 1, a, b, repeats}))
    return ++world->last_handler;
  return world_fail(world, OUT_OF_MEMORY);
}

void world_remove_handler(World *world, int64_t id) {
  int kept = 0;
  for (int i = 0; i < world->handlers.count; i++) {
    Handler *handler = &world->handlers.items[i];
    if (handler->id == id) ARRAY_FREE(&handler->touching);
    else world->handlers.items[kept++] = *handler;
  }
  world->handlers.count = kept;
}

static bool add_meeting(World *world, const Meeting *meeting) {
  if (world->meetings.count + world->events.count >= WORLD_MAX_CONTACTS)
    return world_fail(world, TOO_MANY_CONTACTS);
  Ranked place = {(uint64_t)meeting->a << 32 | meeting->b, world->meetings.count};
  return (ARRAY_PUSH(&world->meetings, *meeting) && ARRAY_PUSH(&world->ranking, place)) ||
         world_fail(world, OUT_OF_MEMORY);
}

/* The first contact along the straight ways that the two came by. */
static bool paths_cross(const World *world, int a, int b, Contact *contact) {
  bool is_swapped = world->traits[a] & ~world->traits[b] & TRAIT_TILES;
  int mover = is_swapped ? b : a, other = is_swapped ? a : b;
  Figure figure = world_figure(world, mover);
  figure.centre = world->origins[mover];
  Point drift = world_travel(world, other), move = point_sub(world_travel(world, mover), drift);
  if (!sweep_entity(world, figure, move, other, world->origins[other], contact)) return false;
  contact->point = point_along(contact->point, drift, contact->time);
  if (is_swapped) contact_reverse(contact);
  return true;
}

/* Two that have just met keep the side by which they came in, however deep they have gone. */
static bool meet(const World *world, Meeting *meeting) {
  Contact now, *contact = &meeting->contact;
  bool crossed = paths_cross(world, meeting->a, meeting->b, contact);
  meeting->lasts = entities_touch(world, meeting->a, meeting->b, &now);
  if (!meeting->lasts) return crossed;
  if (!crossed) now.time = 1;
  if (!crossed || contact->time == 0) {
    *contact = now;
  } else {
    Point move = point_sub(world_travel(world, meeting->a), world_travel(world, meeting->b));
    contact->depth = max_double(-point_dot(move, contact->normal) * (1 - contact->time), 0);
  }
  return true;
}

static bool meet_pairs(void *visitor, const Pair *pairs, int count) {
  World *world = visitor;
  for (int i = 0; i < count; i++) {
    Meeting meeting = {pairs[i].a, pairs[i].b};
    if (meeting.a > meeting.b &&
        world->entities[meeting.a].group == world->entities[meeting.b].group)
      meeting = (Meeting){pairs[i].b, pairs[i].a};
    if (meet(world, &meeting) && !add_meeting(world, &meeting)) return false;
  }
  return true;
}

static bool rests_on(const World *world, int mover, int solid, Contact *contact) {
  Figure figure = world_figure(world, mover);
  figure.radius += 4 * SKIN;
  return touch_entity(world, figure, solid, contact);
}

/* A mover meets a solid only by a blow, and then stays in touch while it rests there. */
static void meet_solids(World *world, const Handler *handler) {
  for (int i = 0; i < world->blows.count; i++) {
    Meeting meeting = world->blows.items[i];
    int mover = world->entities[meeting.a].group, solid = world->entities[meeting.b].group;
    bool is_swapped = mover == handler->b && solid == handler->a;
    if (!is_swapped && (mover != handler->a || solid != handler->b)) continue;
    meeting.lasts = rests_on(world, meeting.a, meeting.b, NULL);
    if (is_swapped) {
      meeting = (Meeting){meeting.b, meeting.a, meeting.lasts, meeting.contact};
      contact_reverse(&meeting.contact);
    }
    add_meeting(world, &meeting);
  }
  bool is_swapped = !solid_rule(world, handler->a, handler->b);
  for (int i = 0; i < handler->touching.count; i++) {
    SerialPair pair = handler->touching.items[i];
    int a = world_find(world, &(EntityRef){pair.a}), b = world_find(world, &(EntityRef){pair.b});
    Meeting meeting = {a, b, true};
    if (a < 0 || b < 0 ||
        !rests_on(world, is_swapped ? b : a, is_swapped ? a : b, &meeting.contact))
      continue;
    if (is_swapped) contact_reverse(&meeting.contact);
    meeting.contact.depth = 0;
    add_meeting(world, &meeting);
  }
}

static bool comes_before(SerialPair one, SerialPair other) {
  return one.a < other.a || (one.a == other.a && one.b < other.b);
}

/* Walks the meetings and the pairs that touched before, which are in the same order. */
static void report(World *world, Handler *handler, bool are_blows) {
  const SerialPairs *before = &handler->touching;
  world->touching.count = 0;
  for (int i = 0, old = 0; i < world->ranking.count; i++) {
    if (i > 0 && world->ranking.items[i].key == world->ranking.items[i - 1].key) continue;
    const Meeting *meeting = &world->meetings.items[world->ranking.items[i].value];
    WorldEvent event = {EVENT_CONTACT, handler->id, world_ref(world, meeting->a),
                        world_ref(world, meeting->b), meeting->contact};
    SerialPair pair = {event.a.serial, event.b.serial};
    while (old < before->count && comes_before(before->items[old], pair)) old++;
    bool is_new = old == before->count || comes_before(pair, before->items[old]);
    if (meeting->lasts && !ARRAY_PUSH(&world->touching, pair)) world_fail(world, OUT_OF_MEMORY);
    bool is_parting = !are_blows && !meeting->lasts && meeting->contact.time == 0;
    if (is_new || (handler->repeats && !is_parting)) world_add_event(world, STAGE_CONTACTS, &event);
  }
  SerialPairs spare = handler->touching;
  handler->touching = world->touching;
  world->touching = spare;
}

void contacts_gather(World *world) {
  for (int i = 0; i < world->handlers.count && !world->failure; i++) {
    Handler *handler = &world->handlers.items[i];
    world->meetings.count = world->ranking.count = 0;
    bool are_blows =
        solid_rule(world, handler->a, handler->b) || solid_rule(world, handler->b, handler->a);
    if (are_blows) meet_solids(world, handler);
    else search_pairs(world, handler->a, handler->b, GRID_PATHS, meet_pairs, world);
    if (!world->failure && ranking_sort(&world->ranking, &world->spare))
      report(world, handler, are_blows);
    else world_fail(world, OUT_OF_MEMORY);
  }
}
