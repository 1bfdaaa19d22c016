sources += files('decoder.c', 'sound_file.c', 'vorbis.c', 'wav.c')
libraries += dependency('vorbisfile')

features = configuration_data()
foreach name, library : {'mp3': 'libmpg123', 'sndfile': 'sndfile'}
  is_on = get_option(name).allowed()
  features.set(name.to_upper() + '_CODEC', is_on ? '&@0@_codec'.format(name) : 'NULL')
  sources += is_on ? files(name + '.c') : []
  libraries += is_on ? dependency(library) : []
endforeach
features.set('WAV_CODEC', get_option('sndfile').allowed() ? '&sndfile_codec' : '&wav_codec')
sources += get_option('sndfile').allowed() ? [] : files('sdl_wav.c')
configure_file(output: 'features.h', configuration: features)
