shared_module(
  'devices',
  'devices.c',
  name_prefix: '',
  dependencies: [dependency('sdl2'), dependency('dl'), lua.partial_dependency(compile_args: true, includes: true)],
)
