sources += files(
  'collector.c',
  'heap.c',
  'key_order.c',
  'loading.c',
  'math_library.c',
  'pairs.c',
  'sort.c',
  'warnings.c',
)
