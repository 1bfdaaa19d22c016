# SDL's own configure script finds the machine's video and audio back ends. The library is static,
# since a shared one would have no run path, and the system's copy would be loaded in its place.
project('sdl2', 'c', version: '2.32.8')

sdl = import('unstable-external_project').add_project(
  'configure',
  configure_options: [
    '--prefix=@PREFIX@',
    '--libdir=@PREFIX@/@LIBDIR@',
    '--includedir=@PREFIX@/@INCLUDEDIR@',
    '--disable-shared',
    '--with-pic',
  ],
)
sdl2_dep = declare_dependency(
  dependencies: [
    sdl.dependency('SDL2', subdir: 'SDL2'),
    meson.get_compiler('c').find_library('m'),
    dependency('dl'),
    dependency('threads'),
  ],
)
