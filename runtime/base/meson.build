sources += files(
  'array.c',
  'geometry.c',
  'problem.c',
)
