#include "text/fonts.h"

void fonts_destroy(Fonts *fonts) {}
