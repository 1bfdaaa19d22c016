sources += files('open.c', 'player.c', 'playback.c')
