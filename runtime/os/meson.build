sources += files(
  'posix.c',
  'posix_signals.c',
  'thread.c',
)
