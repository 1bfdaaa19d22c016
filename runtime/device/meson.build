sources += files(
  'gamepads.c',
  'keys.c',
  'speaker.c',
  'viewport.c',
  'window_events.c',
  'window_open.c',
  'window_show.c',
)
libraries += dependency('SDL2_mixer')
