sources += files(
  'archive.c',
  'files.c',
  'output_file.c',
  'path.c',
  'roots.c',
  'sha256.c',
  'zip.c',
)

libraries += dependency('zlib')
