sources += files(
  'edges.c',
  'encode.c',
  'hairlines.c',
  'ink_bounds.c',
  'kernels.c',
  'raster.c',
  'reduce.c',
  'shape.c',
  'simplicity.c',
  'snapshot.c',
  'surface.c',
  'sweep.c',
  'target.c',
  'workers.c',
)

vector_sources += files('kernels/kernels.c')
