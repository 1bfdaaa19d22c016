sources += files('fonts.c')
