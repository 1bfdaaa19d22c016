sources += files(
  'array.c',
  'bytes.c',
  'decimal.c',
  'geometry.c',
  'letter_case.c',
  'maths_angles.c',
  'maths_powers.c',
  'problem.c',
  'utf8.c',
)
