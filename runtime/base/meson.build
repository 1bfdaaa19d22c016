sources += files(
  'array.c',
  'bytes.c',
  'decimal.c',
  'geometry.c',
  'headroom.c',
  'letter_case.c',
  'maths_angles.c',
  'maths_powers.c',
  'problem.c',
  'utf8.c',
)

# For headroom.c.
add_project_link_arguments(
  '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--undefined=__wrap_malloc',
  language: 'c',
)
