if is_web
  sources += files('posix.c', 'web.c')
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
