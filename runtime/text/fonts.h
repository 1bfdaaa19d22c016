/* The font libraries of a process. */
#pragma once

typedef struct Fonts Fonts;

Fonts *fonts_create(void);        /* NULL when out of memory */
void fonts_destroy(Fonts *fonts); /* takes NULL too */

struct FT_LibraryRec_ *fonts_freetype(const Fonts *fonts);

/* The installed fonts and their rules. Reading them takes milliseconds, so it waits for the first
 * call. */
struct _FcConfig *fonts_system(Fonts *fonts); // NOLINT(bugprone-reserved-identifier)

/* No fonts and no rules, for choosing among the fonts that a game has loaded. */
struct _FcConfig *fonts_blank(const Fonts *fonts);
