/* What only some entities have. An entity's parts lie together in the order of their kinds, so it
 * pays for just those that it uses. */
#pragma once
#include <stdint.h>

#include "base/array.h"
#include "base/geometry.h"

/* Serials count up from 1 in spawn order and are never used again, so a reference may outlive its
 * entity. `index` only remembers where it was last seen. */
typedef struct {
  uint64_t serial;
  int index;
} EntityRef;

typedef struct {
  Point acceleration;
  double drag;
} Forces;

typedef struct {
  double angle, spin;
} Turn;

typedef struct {
  Point size; /* a negative side follows the shape; in cells if the entity `is_scaled` */
  float offset_x, offset_y;
} Placement;

/* Chasing and separating, which hordes do together. */
typedef struct {
  uint64_t target; /* the serial of what it chases, or 0 */
  int target_index;
  uint16_t steer, separation; /* out of WHOLE_SHARE */
  double speed;
} Steering;

typedef struct {
  double reach;
} Shake;

typedef struct {
  Point reach, speed; /* each is scaled by the sine of the phase */
  double phase, rate;
} Wave;

typedef struct {
  EntityRef around; /* serial 0: a fixed centre */
  Point centre;
  double radius, phase, rate;
} Orbit;

typedef struct {
  Point target;
  double ease;
  int shortest, longest, wait;
} Wander;

typedef enum {
  PART_FORCES,
  PART_TURN,
  PART_PLACEMENT,
  PART_STEERING, /* from here on, they are motions */
  PART_SHAKE,
  PART_WAVE,
  PART_ORBIT,
  PART_WANDER,
  PART_KINDS,
} PartKind;

typedef uint8_t PartSet; /* a bit for each kind */
enum { ALL_PARTS = (1 << PART_KINDS) - 1, MOTION_PARTS = ALL_PARTS - ((1 << PART_STEERING) - 1) };

/* The parts that a game reads and writes as fields, laid out as if an entity had them all. */
typedef struct {
  Forces forces;
  Turn turn;
  Placement placement;
} FieldParts;

static const FieldParts DEFAULT_PARTS = {.placement.size = {-1, -1}};

typedef struct __attribute__((may_alias)) {
  uint64_t bits;
} PartWord;

/* `sets` and `starts` have an item for each entity, and the world grows them. */
typedef struct {
  PartSet *sets;
  int *starts; /* in `words` */
  ARRAY(PartWord) words;
  int unused; /* words that nobody has any more */
} Parts;

static inline size_t part_size(PartKind kind) {
  static const uint8_t sizes[] = {sizeof(Forces), sizeof(Turn), sizeof(Placement), sizeof(Steering),
                                  sizeof(Shake),  sizeof(Wave), sizeof(Orbit),     sizeof(Wander)};
  return sizes[kind];
}

/* In words: what those in the set take that come before `kind`. */
static inline int parts_before(PartSet set, PartKind kind) {
  int words = 0;
#pragma GCC unroll 8
  for (PartKind other = 0; other < kind; other++)
    words += (set >> other & 1) * (int)(part_size(other) / sizeof(PartWord));
  return words;
}

static inline bool parts_have(const Parts *parts, int index, PartKind kind) {
  return parts->sets[index] >> kind & 1;
}

/* NULL if the entity has none. Adding or dropping a part may move all others. */
static inline void *parts_find(const Parts *parts, int index, PartKind kind) {
  if (!parts_have(parts, index, kind)) return NULL;
  return parts->words.items + parts->starts[index] + parts_before(parts->sets[index], kind);
}

static inline void *field_part(const FieldParts *all, PartKind kind) {
  return (PartWord *)all + parts_before(ALL_PARTS, kind);
}

/* For one of the FieldParts: the entity's own, or else the default. */
static inline const void *parts_read(const Parts *parts, int index, PartKind kind) {
  return parts_have(parts, index, kind) ? parts_find(parts, index, kind)
                                        : field_part(&DEFAULT_PARTS, kind);
}

/* The entity's own. A new one is the default, or zeros for a motion. NULL when out of memory. */
void *parts_own(Parts *parts, int index, PartKind kind);

void parts_drop(Parts *parts, int index, PartSet dropped);

/* Gives back the unused words, if there are enough to be worth it. */
void parts_close_gaps(Parts *parts, int entity_count);
