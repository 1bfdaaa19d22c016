recipes += {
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
