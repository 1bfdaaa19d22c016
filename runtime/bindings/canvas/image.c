/* tela.loadImage. */
#include "bindings/canvas/canvas.h"
#include "bindings/canvas/svg.h"
#include "bindings/core/cache.h"
#include "bindings/core/files.h"
#include "bindings/core/openers.h"
#include "canvas/pixels.h"

void raise_bad_image_source(lua_State *L, int index) {
  if (object_test(L, index, &canvas_class))
    raise_argument(L, index, "image", "InvalidStateError",
                   "is a canvas with a width or height of 0");
  raise_type(L, index, "image", "a canvas or an image from tela.loadImage");
}

static int l_load_image(lua_State *L) {
  const Game *game = this_game(L);
  FilePath path = check_file(L, 1, game);
  if (cache_get(L, THIS_GAME, "images", &path)) return 1;

  Bytes file = push_file(L, &path);
  ImageObject *self = object_new(L, &image_class, sizeof *self, 1);
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, 1);
  Problem problem;
  self->surface = image_is_svg(file)
                      ? svg_draw(L, -2, &problem)
                      : pixels_decode(game->host->raster->kernels, file, path.text, &problem);
  if (!self->surface)
    raise_error(L, "EncodingError: cannot load the image '%s': %s", path.text, problem.text);
  self->surface->is_loaded_image = true;
  cache_put(L, THIS_GAME, "images", &path, surface_size(self->surface));
  return 1;
}

static int get_width(lua_State *L, void *self, const Property *property) {
  return push_number(L, ((ImageObject *)self)->surface->width);
}

static int get_height(lua_State *L, void *self, const Property *property) {
  return push_number(L, ((ImageObject *)self)->surface->height);
}

static int get_complete(lua_State *L, void *self, const Property *property) {
  return push_boolean(L, true);
}

static void release(void *self) { surface_release(((ImageObject *)self)->surface); }

static const Property properties[] = {
    {"width", get_width},
    {"height", get_height},
    {"naturalWidth", get_width},
    {"naturalHeight", get_height},
    {"complete", get_complete},
    {"src", get_user_value},
    {0},
};

static const Hint hints[] = {
    {"onload", "tela.loadImage returns a loaded image, so just use it"},
    {"onerror", "tela.loadImage raises an error, which pcall can catch"},
    {"src", "call tela.loadImage(path) for another image"},
    {0},
};

const Class image_class = {"Image", "image", .properties = properties, .hints = hints,
                           .release = release};

void open_image(lua_State *L, int game) {
  static const luaL_Reg functions[] = {{"loadImage(path)", l_load_image}, {0}};
  game_add_functions(L, game, functions);
}
