sources += files('face.c', 'font.c', 'font_set.c', 'fonts.c', 'layout.c', 'memo.c', 'shaper.c')

libraries += [
  dependency('fontconfig'),
  dependency('freetype2'),
  dependency('fribidi'),
  dependency('harfbuzz'),
]
