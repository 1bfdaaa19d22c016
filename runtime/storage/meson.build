sources += files(
  'save.c',
  'storage.c',
  'token.c',
)
