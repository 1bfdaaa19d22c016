cli_sources = files(
  'interrupt.c',
  'main.c',
  'options.c',
  'session.c',
)
subdir('commands')
