sources += files(
  'game.c',
  'host.c',
  'input.c',
  'pacer.c',
  'runner.c',
  'screen.c',
  'timers.c',
)
