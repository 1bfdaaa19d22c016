#include "os/thread.h"

#include <SDL.h>

struct Monitor {
  SDL_mutex *mutex;
  SDL_cond *condition;
};

Thread *thread_start(const char *name, int (*run)(void *), void *argument) {
  return (Thread *)SDL_CreateThread(run, name, argument);
}

void thread_join(Thread *thread) { SDL_WaitThread((SDL_Thread *)thread, NULL); }

Monitor *monitor_create(void) {
  Monitor *monitor = malloc(sizeof *monitor);
  if (!monitor) return NULL;
  *monitor = (Monitor){SDL_CreateMutex(), SDL_CreateCond()};
  if (monitor->mutex && monitor->condition) return monitor;
  monitor_destroy(monitor);
  return NULL;
}

void monitor_destroy(Monitor *monitor) {
  if (!monitor) return;
  SDL_DestroyCond(monitor->condition);
  SDL_DestroyMutex(monitor->mutex);
  free(monitor);
}

void monitor_enter(Monitor *monitor) {
  /* It is held for well under the cost of going to sleep, so try for a moment first. */
  for (int attempt = 0; attempt < 200; attempt++) {
    if (SDL_TryLockMutex(monitor->mutex) == 0) return;
    SDL_CPUPauseInstruction();
  }
  SDL_LockMutex(monitor->mutex);
}

void monitor_leave(Monitor *monitor) { SDL_UnlockMutex(monitor->mutex); }
void monitor_wait(Monitor *monitor) { SDL_CondWait(monitor->condition, monitor->mutex); }
void monitor_wake_all(Monitor *monitor) { SDL_CondBroadcast(monitor->condition); }
