cli_sources = files(
  'main.c',
  'options.c',
  'session.c',
)
subdir('commands')
