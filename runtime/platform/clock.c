#include "platform/clock.h"

#include <SDL.h>
#include <glib.h>

double clock_seconds(void) {
  return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

void clock_sleep(double seconds) {
  if (seconds > 0) g_usleep((gulong)(seconds * G_USEC_PER_SEC) + 1);
}
