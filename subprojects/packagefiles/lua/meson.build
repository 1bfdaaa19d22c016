project('lua', 'c', version: '5.4.4', default_options: ['c_std=gnu99', 'warning_level=0'])

names = '''
  api auxlib baselib code corolib ctype dblib debug do dump func gc init iolib lex mathlib mem
  oadlib object opcodes oslib parser state string strlib table tablib tm undump utf8lib vm zio
'''.split()
sources = []
foreach name : names
  sources += 'src/l' + name + '.c'
endforeach

lua_dep = declare_dependency(
  include_directories: 'src',
  link_whole: static_library('lua', sources, c_args: '-DLUA_USE_LINUX'),
  dependencies: [meson.get_compiler('c').find_library('m'), dependency('dl')],
)
