sources += files(
  'contacts.c',
  'crowd.c',
  'draw.c',
  'edges.c',
  'figure.c',
  'grid.c',
  'grid_sorted.c',
  'motion.c',
  'parts.c',
  'pieces.c',
  'query.c',
  'search.c',
  'sheet.c',
  'solids.c',
  'sort.c',
  'step.c',
  'tiles.c',
  'world.c',
)

foreach name, flags : widths
  kernels += static_library(
    'scanner_' + name,
    'scanner.c',
    c_args: flags + ['-DSCANNER=scanner_' + name],
    include_directories: includes,
    gnu_symbol_visibility: 'hidden',
    override_options: ['b_lto=false'],
  )
endforeach
