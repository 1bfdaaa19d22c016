cli_sources = files(
  'lua_warnings.c',
  'main.c',
  'options.c',
  'play.c',
)
subdir('commands')
