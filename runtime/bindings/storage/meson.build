sources += files('open.c', 'value.c')
