if is_web
  sources += files('posix.c', 'web.c')
  subdir_done()
endif

if host_machine.system() == 'windows'
  sources += files(
    'thread.c',
    'win32.c',
    'win32_console.c',
    'win32_desktop.c',
    'win32_libc.c',
    'win32_paths.c',
    'win32_process.c',
  )
  add_project_arguments(
    '-include' + meson.current_source_dir() / 'win32_libc.h',
    '-mno-ms-bitfields', # so that structs are as small as on Linux
    '-Wa,-muse-unaligned-vector-move', # GCC cannot align Windows' stack for AVX
    '-Wno-format', # it checks for Microsoft's printf, and MinGW's own is the one in use
    language: 'c',
  )
  # The stack is Linux's, since Lua may nest 200 calls of C. -municode starts at wmain.
  add_project_link_arguments('-Wl,--stack,8388608', '-municode', language: 'c')
  subdir_done()
endif

sources += files(
  'linux_desktop.c',
  'posix.c',
  'posix_process.c',
  'posix_signals.c',
  'thread.c',
  'wayland.c',
  'x11.c',
  'xkb.c',
)
