# Only glibc is linked. The desktop's libraries are loaded as the program runs, if they are there, so
# the build takes just their headers from this machine.
folders += '''audio/alsa audio/pulseaudio core/linux core/unix filesystem/unix haptic/linux
  joystick/linux joystick/steam loadso/dlopen locale/unix misc misc/unix power/linux
  render/opengles2 thread/pthread timer/unix video/offscreen video/wayland video/x11'''.split()
link_flags += ['-ldl', '-lm', '-lpthread']
flags += ['-D_GNU_SOURCE', '-D_REENTRANT', '-I' + sources / 'libsdl2/src/hidapi/hidapi']
flags += run_command('pkg-config', '--cflags-only-I', 'dbus-1', 'ibus-1.0', 'libdecor-0', check: true).stdout().split()
user_flags += '-idirafter/usr/include'

settings = configuration_data({'SIZEOF_VOIDP': 8, 'STDC_HEADERS': 1})
foreach pattern, names : {
  'HAVE_@0@_H': '''ALLOCA CTYPE DBUS_DBUS FLOAT IBUS_IBUS ICONV IMMINTRIN INTTYPES LIBDECOR LIBUDEV
    LIMITS LINUX_INPUT MALLOC MATH MEMORY SIGNAL STDARG STDDEF STDINT STDIO STDLIB STRING STRINGS
    SYS_INOTIFY SYS_TYPES WCHAR''',
  'HAVE_@0@': '''ABS ALLOCA ATOF ATOI BSEARCH CALLOC CLOCK_GETTIME DLOPEN FCITX FOPEN64 FREE FSEEKO
    FSEEKO64 GCC_ATOMICS GETAUXVAL GETENV ICONV INOTIFY INOTIFY_INIT INOTIFY_INIT1 LIBC MALLOC MEMCMP
    MEMCPY MEMMOVE MEMSET M_PI NANOSLEEP O_CLOEXEC POLL PTHREAD_SETNAME_NP PUTENV QSORT REALLOC
    SA_SIGACTION SEM_TIMEDWAIT SETENV SETJMP SIGACTION STRCASECMP STRCHR STRCMP STRLEN STRNCASECMP
    STRNCMP STRRCHR STRSTR STRTOD STRTOK_R STRTOL STRTOLL STRTOUL STRTOULL SYSCONF UNSETENV VSNPRINTF
    VSSCANF WCSCMP WCSDUP WCSLEN _EXIT
    ACOS ASIN ATAN ATAN2 CEIL COPYSIGN COS EXP FABS FLOOR FMOD LOG LOG10 LROUND POW ROUND SCALBN SIN
    SQRT TAN TRUNC''',
  'SDL_@0@': '''FILESYSTEM_UNIX HAPTIC_LINUX INPUT_LINUXEV JOYSTICK_HIDAPI JOYSTICK_LINUX
    JOYSTICK_VIRTUAL LOADSO_DLOPEN POWER_LINUX SENSOR_DUMMY THREAD_PTHREAD
    THREAD_PTHREAD_RECURSIVE_MUTEX TIMER_UNIX USE_IME''',
  'SDL_AUDIO_DRIVER_@0@': 'ALSA DISK DUMMY PULSEAUDIO',
  'SDL_VIDEO_@0@': 'OPENGL OPENGL_EGL OPENGL_ES2 OPENGL_GLX RENDER_OGL RENDER_OGL_ES2',
  'SDL_VIDEO_DRIVER_@0@': 'DUMMY OFFSCREEN WAYLAND X11',
  'SDL_VIDEO_DRIVER_X11_@0@': '''HAS_XKBKEYCODETOKEYSYM SUPPORTS_GENERIC_EVENTS XCURSOR XFIXES XINPUT2
    XINPUT2_SUPPORTS_MULTITOUCH XRANDR XSCRNSAVER''',
}
  foreach name : names.split()
    settings.set(pattern.format(name), 1)
  endforeach
endforeach
foreach name, file : {
  'AUDIO_DRIVER_ALSA_DYNAMIC': 'libasound.so.2',
  'AUDIO_DRIVER_PULSEAUDIO_DYNAMIC': 'libpulse.so.0',
  'UDEV_DYNAMIC': 'libudev.so.1',
  'VIDEO_DRIVER_WAYLAND_DYNAMIC': 'libwayland-client.so.0',
  'VIDEO_DRIVER_WAYLAND_DYNAMIC_CURSOR': 'libwayland-cursor.so.0',
  'VIDEO_DRIVER_WAYLAND_DYNAMIC_EGL': 'libwayland-egl.so.1',
  'VIDEO_DRIVER_WAYLAND_DYNAMIC_LIBDECOR': 'libdecor-0.so.0',
  'VIDEO_DRIVER_WAYLAND_DYNAMIC_XKBCOMMON': 'libxkbcommon.so.0',
  'VIDEO_DRIVER_X11_DYNAMIC': 'libX11.so.6',
  'VIDEO_DRIVER_X11_DYNAMIC_XCURSOR': 'libXcursor.so.1',
  'VIDEO_DRIVER_X11_DYNAMIC_XEXT': 'libXext.so.6',
  'VIDEO_DRIVER_X11_DYNAMIC_XFIXES': 'libXfixes.so.3',
  'VIDEO_DRIVER_X11_DYNAMIC_XINPUT2': 'libXi.so.6',
  'VIDEO_DRIVER_X11_DYNAMIC_XRANDR': 'libXrandr.so.2',
  'VIDEO_DRIVER_X11_DYNAMIC_XSS': 'libXss.so.1',
}
  settings.set_quoted('SDL_' + name, file)
endforeach
configure_file(output: 'config_linux.h', configuration: settings)
config = 'config_linux.h'
flags += '-includeSDL_platform.h'

scanner = find_program('wayland-scanner', native: true)
foreach name : '''idle-inhibit-unstable-v1 keyboard-shortcuts-inhibit-unstable-v1
  pointer-constraints-unstable-v1 primary-selection-unstable-v1 relative-pointer-unstable-v1
  tablet-unstable-v2 text-input-unstable-v3 viewporter wayland xdg-activation-v1
  xdg-decoration-unstable-v1 xdg-output-unstable-v1 xdg-shell'''.split()
  foreach kind, ending : {'client-header': '-client-protocol.h', 'private-code': '-protocol.c'}
    made += custom_target(
      input: sources / 'libsdl2/wayland-protocols' / name + '.xml',
      output: name + ending,
      command: [scanner, kind, '@INPUT@', '@OUTPUT@'],
    )
  endforeach
endforeach
