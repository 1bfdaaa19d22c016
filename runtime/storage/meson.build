sources += files('save.c', 'storage.c', 'token.c')

if is_web
  sources += files('store_web.c')
  js_libraries += meson.current_source_dir() / 'store_web.js'
else
  sources += files('file_store.c', 'owner.c', 'save_folder.c')
endif
