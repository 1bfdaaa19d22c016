sources += files('attributes.c', 'methods.c', 'open.c')
