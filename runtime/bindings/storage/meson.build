sources += files('../files_near.c', 'open.c', 'value.c')
