sources += files('decoder.c', 'ogg.c', 'sound_file.c', 'vorbis.c', 'wav.c')
libraries += [dependency('ogg'), dependency('vorbisfile')]

features = configuration_data()
foreach name, library : {'mp3': 'libmpg123', 'opus': 'opusfile', 'sndfile': 'sndfile', 'tracker': 'libopenmpt'}
  is_on = get_option(name).allowed()
  features.set(name.to_upper() + '_CODEC', is_on ? '&@0@_codec'.format(name) : 'NULL')
  if is_on and name == 'mp3' and get_option('library_sources') != ''
    sources += files('dr_mp3.c')
    libraries += dependency('dr_mp3')
  elif is_on
    sources += files(name + '.c')
    libraries += dependency(library)
  endif
endforeach

# What stands in for libsndfile.
codecs = {'WAV': '&sndfile_codec', 'AIFF': '&sndfile_codec', 'FLAC': '&sndfile_codec'}
if get_option('sndfile').disabled()
  sources += files('sdl_wav.c')
  codecs = {'WAV': '&wav_codec', 'AIFF': 'NULL', 'FLAC': 'NULL'}
  if get_option('flac_aiff').enabled()
    sources += files('aiff.c', 'dr_flac.c')
    libraries += dependency('dr_flac')
    codecs += {'AIFF': '&aiff_codec', 'FLAC': '&flac_codec'}
  endif
endif
foreach name, codec : codecs
  features.set(name + '_CODEC', codec)
endforeach
configure_file(output: 'features.h', configuration: features)
