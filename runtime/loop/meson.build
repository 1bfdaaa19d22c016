sources += files(
  'game.c',
  'host.c',
  'input.c',
  'pacer.c',
  'presenter.c',
  'runner.c',
  'screen.c',
  'timers.c',
)
