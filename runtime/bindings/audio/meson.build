sources += files('open.c')
