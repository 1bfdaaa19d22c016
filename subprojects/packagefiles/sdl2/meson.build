# SDL's own configure script finds the machine's video and audio back ends.
project('sdl2', 'c', version: '2.32.8')

sdl = import('unstable-external_project').add_project(
  'configure',
  configure_options: ['--prefix=@PREFIX@', '--libdir=@PREFIX@/@LIBDIR@', '--includedir=@PREFIX@/@INCLUDEDIR@', '--disable-static'],
)
sdl2_dep = sdl.dependency('SDL2', subdir: 'SDL2')
