# tela reads only QOI through SDL_image.
project('sdl2_image', 'c', version: '2.6.3', default_options: ['c_std=gnu99', 'warning_level=0'])

sources = ['IMG.c']
foreach name : 'avif bmp gif jpg jxl lbm pcx png pnm qoi stb svg tga tif webp xcf xpm xv'.split()
  sources += 'IMG_' + name + '.c'
endforeach

flags = ['-DLOAD_QOI', '-DSDL_IMAGE_SAVE_JPG=0', '-DSDL_IMAGE_SAVE_PNG=0']

sdl2_image_dep = declare_dependency(
  include_directories: '.',
  link_with: static_library('SDL2_image', sources, c_args: flags, dependencies: dependency('sdl2')),
)
