sources += files('decoder.c', 'identify.c', 'vorbis.c', 'wav.c')
libraries += dependency('vorbisfile')

features = configuration_data()
foreach name, library : {'mp3': 'libmpg123', 'sndfile': 'sndfile'}
  features.set10('HAS_' + name.to_upper(), get_option(name).allowed())
  if get_option(name).allowed()
    sources += files(name + '.c')
    libraries += dependency(library)
  endif
endforeach
configure_file(output: 'features.h', configuration: features)
sources += get_option('sndfile').allowed() ? [] : files('sdl_wav.c')
