/* SDL's own settings for Windows, less what tela never asks for. */
#define HAVE_LIBC 1
#include "SDL_config_windows.h"

#undef HAVE_WINDOWS_GAMING_INPUT_H /* MinGW-w64 10 lacks it */
#undef SDL_JOYSTICK_WGI
#undef SDL_SENSOR_WINDOWS
#undef SDL_VIDEO_OPENGL_EGL
#undef SDL_VIDEO_OPENGL_ES2
#undef SDL_VIDEO_RENDER_D3D12
#undef SDL_VIDEO_RENDER_OGL_ES2
#undef SDL_VIDEO_VULKAN
#define SDL_SENSOR_DUMMY 1
