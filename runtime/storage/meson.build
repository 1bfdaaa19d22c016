sources += files(
  'file_store.c',
  'save.c',
  'save_folder.c',
  'storage.c',
  'token.c',
)
