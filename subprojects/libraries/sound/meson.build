recipes += {
  # tela takes only the device from SDL_mixer.
  'libsdl2-mixer': {
    'provides': 'SDL2_mixer',
    'version': '2.6',
    'files': {'src/@0@.c': 'effect_position effect_stereoreverse effects_internal mixer music utils codecs/load_aiff codecs/load_voc'},
    'includes': ['include', 'src', 'src/codecs'],
    'needs': ['sdl2'],
  },
  'dr_mp3': {
    'package': 'libsdl2-mixer',
    'provides': 'dr_mp3',
    'version': '0.6',
    'made': files('dr_mp3.c'),
    'includes': ['src/codecs/dr_libs'],
    'user_flags': ['-DDR_MP3_NO_STDIO'],
    'is_hot': not is_web,
  },
  'dr_flac': {
    'package': 'libsdl2-mixer',
    'provides': 'dr_flac',
    'version': '0.12',
    'made': files('dr_flac.c'),
    'includes': ['src/codecs/dr_libs'],
    'user_flags': ['-DDR_FLAC_NO_OGG', '-DDR_FLAC_NO_STDIO'],
  },
  'libogg': {
    'provides': 'ogg',
    'version': '1.3',
    'files': {'src/@0@.c': 'bitwise framing'},
    'includes': ['include'],
    'our_includes': include_directories('.'),
  },
  'libvorbis': {
    'provides': 'vorbisfile',
    'version': '1.3',
    'files': {
      'lib/@0@.c': '''bitrate block codebook envelope floor0 floor1 info lookup lpc lsp mapping0 mdct
        psy registry res0 sharedbook smallft synthesis vorbisfile window''',
    },
    'includes': ['include'],
    'flags': system == 'windows' ? [] : ['-DHAVE_ALLOCA_H'],
    'needs': ['ogg'],
    'is_hot': not is_web,
  },
}
