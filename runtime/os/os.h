/* All that tela asks of the operating system beyond standard C and SDL. A port implements this. */
#pragma once
#include <stddef.h>
#include <stdint.h>

/* ---- Time, and the process ---- */

double clock_seconds(void); /* monotonic, from an arbitrary start */
void clock_sleep(double seconds);

uint64_t random_seed(void);  /* different in every run */
size_t process_memory(void); /* resident bytes, or 0 if the system does not say */
