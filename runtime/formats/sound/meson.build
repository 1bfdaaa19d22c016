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
features.set('WAV_CODEC', get_option('sndfile').allowed() ? '&sndfile_codec' : '&wav_codec')
sources += get_option('sndfile').allowed() ? [] : files('sdl_wav.c')
configure_file(output: 'features.h', configuration: features)
