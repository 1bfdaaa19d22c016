sources += files(
  'linux_desktop.c',
  'posix.c',
  'posix_signals.c',
  'thread.c',
)
