/* SDL's own settings for Windows, less what tela never asks for. */
#define HAVE_LIBC 1
#include "SDL_config_windows.h"

#undef SDL_SENSOR_WINDOWS
#undef SDL_VIDEO_OPENGL_EGL
#undef SDL_VIDEO_OPENGL_ES2
#undef SDL_VIDEO_RENDER_D3D12
#undef SDL_VIDEO_RENDER_OGL_ES2
#undef SDL_VIDEO_VULKAN
#define SDL_SENSOR_DUMMY 1
