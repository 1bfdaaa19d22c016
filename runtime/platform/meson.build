sources += files(
  'clock.c',
  'files.c',
  'gamepads.c',
  'image_codec.c',
  'jpeg.c',
  'keys.c',
  'png.c',
  'process.c',
  'thread.c',
  'window.c',
  'window_events.c',
  'window_show.c',
)
