#include <SDL_timer.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "os/os.h"

double clock_seconds(void) {
  return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

void clock_sleep(double seconds) {
  if (seconds <= 0) return;
  long nanoseconds = (long)(seconds * 1e9) + 1;
  nanosleep(&(struct timespec){nanoseconds / 1000000000, nanoseconds % 1000000000}, NULL);
}

uint64_t random_seed(void) {
  uint64_t seed = (uint64_t)time(NULL);
  getentropy(&seed, sizeof seed);
  return seed;
}

size_t process_memory(void) {
  size_t pages = 0;
  FILE *file = fopen("/proc/self/statm", "re");
  if (!file) return 0;
  if (fscanf(file, "%*u %zu", &pages) != 1) pages = 0;
  fclose(file);
  return pages * (size_t)sysconf(_SC_PAGESIZE);
}
