sources += files(
  'clock.c',
  'files.c',
  'image_codec.c',
  'jpeg.c',
  'keys.c',
  'png.c',
  'thread.c',
  'window.c',
  'window_events.c',
)
