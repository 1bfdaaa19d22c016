/* SDL's own settings for the web, less what tela never asks for. */
#include "SDL_config_emscripten.h"

#define SDL_LOADSO_DISABLED 1
#undef HAVE_ICONV
#undef HAVE_ICONV_H
#undef SDL_AUDIO_DRIVER_DISK
#undef SDL_LOADSO_DLOPEN
