sources += files(
  'posix.c',
  'thread.c',
)
