# SDL's build spends minutes on probes, so its settings are given here, in a header that is forced on
# every file. Its table of replaceable functions is off, so that the linker can drop what is unused.
folders = '''. atomic audio audio/dummy cpuinfo events file haptic joystick locale power render sensor
  sensor/dummy stdlib thread timer video video/dummy'''.split()
singles = 'hidapi/SDL_hidapi'
flags = ['-DSDL_dynapi_h_', '-DSDL_DYNAMIC_API=0', '-DSDL_LEAN_AND_MEAN=1', '-fno-strict-aliasing']
user_flags = ['-DSDL_config_h_', '-DSDL_MAIN_HANDLED']
link_flags = []
made = []

if is_web
  config = meson.current_source_dir() / 'config_web.h'
  folders += '''audio/emscripten joystick/emscripten loadso/dummy locale/emscripten power/emscripten
    render/opengles2 thread/generic timer/unix video/emscripten'''.split()
else
  folders += 'audio/disk joystick/hidapi joystick/virtual render/opengl render/software'.split()
  flags += ['-DSDL_VIDEO_RENDER_SW=1', '-DSDL_HAVE_BLIT_N=1', '-DSDL_HAVE_BLIT_N_RGB565=0']
  flags += ['-idirafter', sources / 'libsdl2/src/video/khronos']
endif

if system == 'windows'
  config = meson.current_source_dir() / 'config_windows.h'
  folders += 'audio/directsound audio/wasapi audio/winmm render/direct3d render/direct3d11'.split()
  foreach name : 'core filesystem haptic joystick loadso locale power thread timer video'.split()
    folders += name / 'windows'
  endforeach
  singles += ' thread/generic/SDL_syscond'
  foreach name : 'gdi32 imm32 ole32 oleaut32 setupapi shell32 uuid version winmm'.split()
    link_flags += '-l' + name
  endforeach
elif system == 'linux'
  subdir('linux')
endif

names = run_command(
  'sh', '-c', 'cd "$0" && for folder; do ls "$folder"/*.c; done', sources / 'libsdl2/src', folders,
  check: true,
).stdout()

recipes += {
  'libsdl2': {
    'provides': 'sdl2',
    'version': '2.26',
    'files': {'src/@0@': names, 'src/@0@.c': singles},
    'made': made,
    'includes': ['include'],
    'our_includes': system == 'linux' ? include_directories('linux') : [],
    'flags': flags,
    'user_flags': user_flags + ['-include' + config],
    'link_flags': link_flags,
  },
  # tela reads only QOI through SDL_image, and has a qoi_decode of its own.
  'libsdl2-image': {
    'provides': 'SDL2_image',
    'version': '2.6',
    'files': {
      '@0@.c': 'IMG',
      'IMG_@0@.c': 'avif bmp gif jpg jxl lbm pcx png pnm qoi stb svg tga tif webp xcf xpm xv',
    },
    'flags': ['-DLOAD_QOI', '-Dqoi_decode=IMG_qoi_decode', '-DSDL_IMAGE_SAVE_JPG=0', '-DSDL_IMAGE_SAVE_PNG=0'],
    'needs': ['sdl2'],
  },
}
