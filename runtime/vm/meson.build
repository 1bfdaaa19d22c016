sources += files(
  'collector.c',
  'heap.c',
  'math_library.c',
  'pairs.c',
  'sort.c',
  'warnings.c',
)
