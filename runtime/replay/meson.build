sources += files(
  'captures.c',
  'crash_folder.c',
  'film.c',
  'journal.c',
  'records.c',
  'watch.c',
)
