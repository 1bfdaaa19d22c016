sources += files('face.c', 'font.c', 'font_set.c', 'fonts.c', 'layout.c', 'memo.c', 'shaper.c')
