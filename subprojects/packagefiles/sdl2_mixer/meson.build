# With the Ogg, MP3 and FLAC decoders that come in SDL_mixer's own source.
project('sdl2_mixer', 'c', version: '2.6.2', default_options: ['c_std=gnu99', 'warning_level=0'])

names = '''
  effect_position effect_stereoreverse effects_internal mixer music utils
  codecs/load_aiff codecs/load_voc codecs/mp3utils
  codecs/music_drflac codecs/music_drmp3 codecs/music_ogg_stb codecs/music_wav
'''.split()
sources = []
foreach name : names
  sources += 'src/' + name + '.c'
endforeach

sdl2_mixer_dep = declare_dependency(
  include_directories: 'include',
  link_with: static_library(
    'SDL2_mixer',
    sources,
    c_args: ['-DMUSIC_WAV', '-DMUSIC_OGG', '-DOGG_USE_STB', '-DMUSIC_MP3_DRMP3', '-DMUSIC_FLAC_DRFLAC'],
    include_directories: ['include', 'src', 'src/codecs'],
    dependencies: dependency('sdl2'),
  ),
)
