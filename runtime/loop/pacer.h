/* Keeps frames in step with real time, in seconds. It reads no clock itself. */
#pragma once
#include <stdbool.h>

/* All zero to start with. */
typedef struct {
  double next_due;
  bool was_on_time;
} Pacer;

/* Call this after showing a frame, and come back after that long. */
double pacer_time_to_wait(Pacer *pacer, double now, double fps);

/* How many frames to run now: 0 if it is too early, and more than 1 to make up for late ones. */
int pacer_frames_due(Pacer *pacer, double now, double fps);
