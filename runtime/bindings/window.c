/* tela.createWindow. The window itself opens with the first frame, so that a game can be loaded
 * where there is no display. */
#include <glib.h>

#include "bindings/canvas.h"
#include "bindings/modules.h"
#include "platform/image_codec.h"

enum { LONGEST_ID = 64 };

static Color option_color(lua_State *L, int table, const char *key, Color fallback) {
  const char *text = option_string(L, table, key, NULL);
  if (text && !color_parse(text, lua_rawlen(L, -1), &fallback))
    raise_option(L, key, "a CSS colour");
  return fallback;
}

static int l_create_window(lua_State *L) {
  static const char *const known[] = {"title", "id",      "width",      "height", "background",
                                      "fps",   "scaling", "fullscreen", NULL};
  static const char *const scalings[] = {"fit", "whole", "follow", NULL};
  Game *game = this_game(L);
  check_options(L, 1, known);
  if (game->screen.canvas)
    raise_error(L, "InvalidStateError: the game already has its window; set canvas.width and "
                   "canvas.height to resize it");

  WindowSettings settings = {
      .width = (int)option_number(L, 1, "width", 800, 1, IMAGE_MAX_SIDE),
      .height = (int)option_number(L, 1, "height", 600, 1, IMAGE_MAX_SIDE),
      .scaling = option_choice(L, 1, "scaling", SCALING_FIT, scalings),
      .fullscreen = option_boolean(L, 1, "fullscreen", false),
  };
  const char *name = *game->roots.name.text ? game->roots.name.text : "tela";
  g_strlcpy(settings.title, option_string(L, 1, "title", name), sizeof settings.title);
  const char *id = option_string(L, 1, "id", NULL);
  if (id && (!*id || strlen(id) > LONGEST_ID)) raise_option(L, "id", "a name of 1 to 64 bytes");
  Color background = option_color(L, 1, "background", COLOR_WHITE);
  double fps = option_number(L, 1, "fps", game->fps, 1, 1000);

  Canvas *canvas = push_canvas(L, THIS_GAME, settings.width, settings.height);
  canvas->em = 16;
  lua_pushvalue(L, -1);
  game_set_value(L, THIS_GAME, "canvas");
  game->screen = (Screen){
      .canvas = canvas, .background = background, .settings = settings, .settings_changed = true};
  if (id) g_strlcpy(game->roots.name.text, id, sizeof game->roots.name.text);
  game_set_fps(game, fps);
  return 1;
}

void open_window(lua_State *L, int game) {
  static const luaL_Reg functions[] = {{"createWindow", l_create_window}, {0}};
  game_add_functions(L, game, functions);
}
