sources += files(
  'collector.c',
  'heap.c',
  'pairs.c',
  'sort.c',
  'warnings.c',
)
