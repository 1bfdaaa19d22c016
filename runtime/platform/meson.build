sources += files(
  'archive.c',
  'audio_decoder.c',
  'audio_device.c',
  'audio_file.c',
  'audio_wav.c',
  'clock.c',
  'crash_folder.c',
  'durable.c',
  'files.c',
  'gamepads.c',
  'gif_decode.c',
  'gif_encode.c',
  'image_codec.c',
  'jpeg.c',
  'keys.c',
  'output_file.c',
  'palette.c',
  'png.c',
  'process.c',
  'roots.c',
  'sdl_image.c',
  'thread.c',
  'tiff.c',
  'webp.c',
  'window.c',
  'window_events.c',
  'window_show.c',
)

# The module has no use for these.
cli_platform = files('fresh.c', 'program.c')
packer_platform = files('bundle.c', 'program.c')
