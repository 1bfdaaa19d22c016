# Builds tela's libraries from their sources, as file lists with no probes, to be linked statically.
# Each stands in for the system's copy, and is compiled only if something links it.
project('libraries', 'c', 'cpp', default_options: ['c_std=gnu11', 'cpp_std=c++17', 'warning_level=0'])

sources = get_option('sources')
system = host_machine.system()
is_web = system == 'emscripten'
add_project_arguments('-w', '-DNDEBUG', '-ffp-contract=off', language: ['c', 'cpp'])

# A recipe's key is the folder of its sources, which is its name in sources.txt. It has:
#   provides   the name that dependency() asks for
#   files      a map from a pattern to the names that fill it in
#   includes   folders of the sources; the first is also for its users
#   version    as dependency() checks it
#   our_includes, made   folders of our own headers, and generated sources
#   flags, user_flags, link_flags, needs (other recipes' `provides`), is_hot (optimise for speed)
recipes = {}
subdir('core')
subdir('images')
subdir('sound')
subdir('text')
subdir('sdl')

foreach name, recipe : recipes
  root = sources / name
  inputs = recipe.get('made', [])
  foreach pattern, names : recipe['files']
    foreach file : names.split()
      inputs += root / pattern.format(file)
    endforeach
  endforeach
  includes = []
  foreach folder : recipe.get('includes', ['.'])
    includes += include_directories(root / folder, is_system: true)
  endforeach
  needs = []
  foreach need : recipe.get('needs', [])
    needs += dependency(need)
  endforeach
  public = declare_dependency(
    include_directories: [recipe.get('our_includes', []), includes[0]],
    compile_args: recipe.get('user_flags', []),
    link_args: recipe.get('link_flags', []),
    dependencies: needs,
  )
  library = static_library(
    name,
    inputs,
    c_args: recipe.get('flags', []),
    cpp_args: recipe.get('flags', []),
    include_directories: [recipe.get('our_includes', []), includes],
    implicit_include_directories: false,
    dependencies: public,
    gnu_symbol_visibility: name == 'lua5.4' ? 'default' : 'hidden', # C modules call into Lua
    override_options: ['optimization=' + (recipe.get('is_hot', false) ? '2' : 's')] + (is_web ? [] : ['b_lto=false']),
    build_by_default: false,
  )
  meson.override_dependency(
    recipe['provides'],
    declare_dependency(link_with: library, dependencies: public, version: recipe['version']),
  )
endforeach

# These have no recipe yet.
foreach name : ['glib-2.0', 'SDL2_mixer', 'libmpg123', 'sndfile']
  meson.override_dependency(name, declare_dependency(version: '2'))
endforeach
