sources += files(
  'collector.c',
  'heap.c',
  'key_order.c',
  'math_library.c',
  'pairs.c',
  'sort.c',
  'warnings.c',
)
