sources += files(
  'gif_decode.c',
  'gif_encode.c',
  'image.c',
  'jpeg.c',
  'palette.c',
  'png.c',
  'sdl_image.c',
  'tiff.c',
  'webp.c',
)

libraries += [
  cc.find_library('gif'),
  dependency('SDL2_image'),
  dependency('libexif'),
  dependency('libpng'),
  dependency('libtiff-4', version: '>=4.5'),
  dependency('libturbojpeg'),
  dependency('libwebp'),
  dependency('libwebpdemux'),
]
