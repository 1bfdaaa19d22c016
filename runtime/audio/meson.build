sources += files(
  'audio.c',
  'mixer.c',
  'player.c',
  'resampler.c',
  'sound_data.c',
  'track.c',
  'voice.c',
)
