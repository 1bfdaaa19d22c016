/* What SDL does not tell about the desktop that a window is on. A port implements this. */
#pragma once
#include <stdbool.h>

/* Call before SDL's video starts. */
void desktop_set_hints(void);

/* Call once SDL's video has started, with a driver whose windows show. */
bool desktop_has_gpu(void);
