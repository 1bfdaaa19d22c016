cli_sources = files(
  'interrupt.c',
  'main.c',
  'options.c',
  'pow.c',
  'session.c',
)
subdir('commands')
