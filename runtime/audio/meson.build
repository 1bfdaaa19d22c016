sources += files(
  'clip.c',
  'mixer.c',
  'output.c',
  'track.c',
  'voice.c',
)
