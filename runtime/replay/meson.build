sources += files(
  'captures.c',
  is_web ? 'crash_folder_web.c' : 'crash_folder.c',
  'gif_capture.c',
  'journal.c',
  'records.c',
  'watch.c',
)
js_libraries += is_web ? meson.current_source_dir() / 'crash_folder_web.js' : []
