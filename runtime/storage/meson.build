sources += files(
  'file_store.c',
  'owner.c',
  'save.c',
  'save_folder.c',
  'storage.c',
  'token.c',
)
