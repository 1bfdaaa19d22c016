/* Putting a frame on the screen: scaled by the GPU, or copied as it is where there is none. */
#include "device/window_private.h"
#include "raster/workers.h"

static SDL_Rect rect_of(Box box) {
  return (SDL_Rect){box.left, box.top, box_width(box), box_height(box)};
}

static void drop_texture(Window *window) {
  if (window->texture) SDL_DestroyTexture(window->texture);
  window->texture = NULL;
}

static bool prepare_texture(Window *window, Frame frame) {
  if (window->texture && window->texture_width == frame.width &&
      window->texture_height == frame.height)
    return true;
  drop_texture(window);
  window->texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_XRGB8888,
                                      SDL_TEXTUREACCESS_STREAMING, frame.width, frame.height);
  window->texture_width = frame.width;
  window->texture_height = frame.height;
  return window->texture != NULL;
}

/* Direct3D takes its device away while the computer is locked or asleep, and textures then fail. So
 * only a GPU that has never worked is an error. SDL gets the device back as it presents. */
static bool show_with_gpu(Window *window, Frame frame, Viewport viewport) {
  bool is_sent = prepare_texture(window, frame) &&
                 SDL_UpdateTexture(window->texture, NULL, frame.bytes, (int)frame.stride) == 0;
  window->has_gpu_worked |= is_sent;
  if (!window->has_gpu_worked) return false;
  SDL_RenderClear(window->renderer);
  if (is_sent) {
    SDL_Rect rect = rect_of(viewport.box);
    SDL_SetTextureScaleMode(window->texture,
                            viewport.is_pixelated ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
    SDL_RenderCopy(window->renderer, window->texture, NULL, &rect);
  } else drop_texture(window);
  SDL_RenderPresent(window->renderer);
  return true;
}

/* One thread cannot use all of memory's speed, so a large frame is copied in parts. */
enum { PIXELS_A_PART = 1 << 19 };
typedef struct {
  Frame frame;
  SDL_Surface *surface;
  Box box;
  int rows_a_part;
} Copy;

static bool copy_rows(const Copy *copy, int top, int count) {
  const SDL_Surface *surface = copy->surface;
  uint8_t *to = (uint8_t *)surface->pixels + (ptrdiff_t)(copy->box.top + top) * surface->pitch +
                copy->box.left * surface->format->BytesPerPixel;
  return SDL_ConvertPixels(box_width(copy->box), count, SDL_PIXELFORMAT_XRGB8888,
                           copy->frame.bytes + top * copy->frame.stride, (int)copy->frame.stride,
                           surface->format->format, to, surface->pitch) == 0;
}

static void copy_part(void *context, int part, uint8_t *scratch) {
  (void)scratch;
  const Copy *copy = context;
  int top = part * copy->rows_a_part;
  copy_rows(copy, top, min_int(copy->rows_a_part, box_height(copy->box) - top));
}

static bool show_by_copying(Window *window, Frame frame, Viewport viewport, Workers *workers) {
  SDL_Surface *surface = SDL_GetWindowSurface(window->handle);
  if (!surface) return false;
  Box box = box_moved((Box){0, 0, frame.width, frame.height}, viewport.box.left, viewport.box.top);
  box = box_intersect(box, (Box){0, 0, surface->w, surface->h});
  if (box_is_empty(box)) return true;
  const SDL_Rect bars[] = {rect_of((Box){0, 0, surface->w, box.top}),
                           rect_of((Box){0, box.bottom, surface->w, surface->h}),
                           rect_of((Box){0, 0, box.left, surface->h}),
                           rect_of((Box){box.right, 0, surface->w, surface->h})};
  bool is_whole = window->needs_repaint || !box_equal(box, window->copied_box);
  if (is_whole) SDL_FillRects(surface, bars, SDL_arraysize(bars), 0);
  window->copied_box = box;
  Copy copy = {frame, surface, box, PIXELS_A_PART / box_width(box) + 1};
  /* SDL keeps an error for its own thread, so this one tries the format on a row. */
  if (!copy_rows(&copy, 0, 1)) return false;
  workers_share(workers, copy_part, &copy, (box_height(box) - 1) / copy.rows_a_part + 1);
  /* It fails if the window has just changed size, and then an event asks for a repaint. */
  SDL_Rect changed = is_whole ? (SDL_Rect){0, 0, surface->w, surface->h} : rect_of(box);
  SDL_UpdateWindowSurfaceRects(window->handle, &changed, 1);
  return true;
}

bool window_show(Window *window, Frame frame, Workers *workers, Problem *problem) {
  Viewport viewport = window_viewport(window);
  desktop_watch_frame(window->desktop);
  bool is_shown = window->renderer ? show_with_gpu(window, frame, viewport)
                                   : show_by_copying(window, frame, viewport, workers);
  window->needs_repaint = window->renderer && !window->texture;
  return is_shown || problem_set(problem, "cannot show a frame: %s", SDL_GetError());
}

bool window_needs_repaint(const Window *window) {
  return window->needs_repaint || desktop_wants_frame(window->desktop);
}
