libraries += [cc.find_library('gif'), dependency('libwebp'), dependency('libwebpdemux')]
sources += files(
  '../platform/archive.c',
  '../platform/durable.c',
  '../platform/gif_decode.c',
  '../platform/roots.c',
  '../platform/sdl_image.c',
  '../platform/webp.c',
  'save.c',
  'storage.c',
  'token.c',
)
