sources += files(
  'decoder.c',
  'sound_file.c',
  'wav.c',
)

libraries += [
  dependency('SDL2_mixer'),
  dependency('libmpg123', version: '>=1.27'),
  dependency('sndfile'),
  dependency('vorbisfile'),
]
