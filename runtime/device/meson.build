sources += files(
  'gamepads.c',
  'keys.c',
  'speaker.c',
  'window_events.c',
  'window_open.c',
  'window_show.c',
)
