cli_sources = files(
  'main.c',
  'options.c',
  'play.c',
)
subdir('commands')
