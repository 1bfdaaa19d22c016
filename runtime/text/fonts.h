#pragma once

typedef struct Fonts Fonts;

void fonts_destroy(Fonts *fonts); /* takes NULL too */
