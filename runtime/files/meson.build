sources += files(
  'archive.c',
  'durable.c',
  'files.c',
  'output_file.c',
  'path.c',
  'roots.c',
)

libraries += [dependency('physfs'), dependency('zlib')]
