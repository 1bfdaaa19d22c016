sources += files(
  'edges.c',
  'encode.c',
  'ink.c',
  'kernels.c',
  'raster.c',
  'reduce.c',
  'shape.c',
  'surface.c',
  'target.c',
  'workers.c',
)

# One source, compiled once for each vector width.
widths = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  widths += {
    'avx2': ['-mavx2', '-mbmi'],
    'avx512': ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl', '-mbmi'],
  }
endif
kernels = []
foreach name, flags : widths
  kernels += static_library(
    'kernels_' + name,
    'kernels/kernels.c',
    c_args: flags + ['-DKERNELS_NAME=' + name],
    include_directories: includes,
    gnu_symbol_visibility: 'hidden',
    override_options: ['b_lto=false'],
  )
endforeach
