sources += files('codecs.c', 'image.c', 'png.c')
libraries += dependency('libpng')

features = configuration_data()
foreach name : ['bmp', 'gif', 'jpeg', 'qoi', 'tga', 'tiff', 'webp']
  features.set10('HAS_' + name.to_upper(), get_option(name).allowed())
  sources += get_option(name).allowed() ? files(name + '.c') : []
endforeach
configure_file(output: 'features.h', configuration: features)

if get_option('gif').allowed()
  sources += files('gif_encode.c', 'palette.c')
  gif = dependency('libgif', required: false) # not every system describes it
  libraries += gif.found() ? gif : cc.find_library('gif')
endif
libraries += get_option('jpeg').allowed() ? dependency('libjpeg') : []
libraries += get_option('qoi').allowed() ? dependency('SDL2_image') : []
libraries += get_option('tiff').allowed() ? dependency('libtiff-4', version: '>=4.5') : []
libraries += get_option('webp').allowed() ? dependency('libwebp') : []
