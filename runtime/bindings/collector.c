#include "bindings/collector.h"

#include "base/geometry.h"
#include "platform/clock.h"

/* Sizes are in kilobytes. */
enum { LEAST_BETWEEN_CYCLES = 2048, STEP_SIZE_LOG2 = 9 };

typedef struct {
  double heap;      /* after the last frame's share */
  double unseen;    /* reported since then */
  double planned;   /* to be allocated during this cycle */
  double allocated; /* so far */
  double seconds_a_kilobyte;
  double seconds_owed;
  double cycle_seconds; /* so far */
} Pace;

static const char PACE_KEY = 0;

static Pace *pace_of(lua_State *L) {
  lua_rawgetp(L, LUA_REGISTRYINDEX, &PACE_KEY);
  Pace *pace = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return pace;
}

static double heap_size(lua_State *L) {
  return lua_gc(L, LUA_GCCOUNT) + lua_gc(L, LUA_GCCOUNTB) / 1024.0;
}

void collector_start_pacing(lua_State *L) {
  *(Pace *)lua_newuserdatauv(L, sizeof(Pace), 0) =
      (Pace){.planned = LEAST_BETWEEN_CYCLES, .seconds_a_kilobyte = 2e-6};
  lua_rawsetp(L, LUA_REGISTRYINDEX, &PACE_KEY);
}

/* The next cycle is spread over allocating half of what this one left. */
static void end_cycle(lua_State *L, Pace *pace) {
  pace->planned = max_double(heap_size(L) / 2, LEAST_BETWEEN_CYCLES);
  pace->seconds_a_kilobyte += (pace->cycle_seconds / pace->planned - pace->seconds_a_kilobyte) / 4;
  pace->cycle_seconds = pace->seconds_owed = pace->allocated = 0;
}

/* A cycle that runs far over its plan hurries, so that memory stays bounded. */
static void note_allocation(Pace *pace, double size) {
  pace->allocated += size;
  double overrun = max_double(1, pace->allocated / (2 * pace->planned));
  pace->seconds_owed += size * pace->seconds_a_kilobyte * overrun * overrun;
}

void collector_end_frame(lua_State *L) {
  const int usual_step_size_log2 = 13;
  Pace *pace = pace_of(L);
  if (!pace || lua_gc(L, LUA_GCISRUNNING) != 1) return;
  if (pace->heap > 0)
    note_allocation(pace, max_double(heap_size(L) - pace->heap, 0) + pace->unseen);
  pace->unseen = 0;

  if (pace->seconds_owed > 0 && lua_gc(L, LUA_GCINC, 0, 0, STEP_SIZE_LOG2) == LUA_GCGEN) {
    lua_gc(L, LUA_GCGEN, 0, 0); /* the game has chosen a pace of its own */
    lua_pushnil(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &PACE_KEY);
    return;
  }
  bool has_stepped = pace->seconds_owed > 0;
  while (pace->seconds_owed > 0) {
    double start = clock_seconds();
    bool has_ended = lua_gc(L, LUA_GCSTEP, 0);
    double spent = clock_seconds() - start;
    pace->seconds_owed -= spent;
    pace->cycle_seconds += spent;
    if (has_ended) end_cycle(L, pace);
  }
  pace->heap = heap_size(L);
  if (!has_stepped) return;
  /* A negative step is credit: Lua itself steps in only if the heap doubles before the next share.
   */
  lua_gc(L, LUA_GCINC, 0, 0, usual_step_size_log2);
  lua_gc(L, LUA_GCSTEP, -(int)max_double(pace->heap, LEAST_BETWEEN_CYCLES));
}

void report_memory(lua_State *L, size_t size) {
  if (size < 1024 || lua_gc(L, LUA_GCISRUNNING) != 1) return;
  Pace *pace = pace_of(L);
  if (pace) pace->unseen += (double)size / 1024;
  lua_gc(L, LUA_GCSTEP, (int)(size / 1024));
}
