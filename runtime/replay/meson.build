sources += files(
  'captures.c',
  'crash_folder.c',
  'gif_capture.c',
  'journal.c',
  'records.c',
  'watch.c',
)
