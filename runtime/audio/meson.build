sources += files(
  '../platform/audio_decoder.c',
  '../platform/audio_device.c',
  '../platform/audio_wav.c',
  'clip.c',
  'mixer.c',
  'output.c',
  'track.c',
  'voice.c',
)
