sources += files(
  'gamepads.c',
  'keys.c',
  'speaker.c',
  'window.c',
  'window_events.c',
  'window_show.c',
)
