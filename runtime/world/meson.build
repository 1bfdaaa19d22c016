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

vector_sources += files('scanner.c')
