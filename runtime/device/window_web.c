/* The window as a web page, which the browser scales the frames into. */
#include "base/array.h"
#include "base/strings.h"
#include "device/keys.h"
#include "device/window.h"

/* ---- In window_web.js. Sizes and places are in the display's pixels. ---- */

typedef struct {
  double width, height, density;
  double screen_width, screen_height; /* in points */
} PageSize;

/* What the members hold depends on the type: see `translate`. */
typedef struct {
  double modifiers, id, number, count, x, y, scroll_x, scroll_y;
  char type[32], code[32], text[48];
} PageEvent;

void page_open(void);
void page_measure(PageSize *size);
void page_configure(const char *title, bool fullscreen, bool locks_pointer, bool wants_text,
                    bool wants_gamepads);
void page_set_cursor(const char *name, const uint8_t *rgba, int width, int height, int x, int y);
void page_place_caret(double x, double y, double height);
void page_set_icon(const uint8_t *rgba, int side);
void page_show(const uint32_t *rgba, int width, int height, const Box *place, bool is_pixelated);
bool page_take_event(PageEvent *event);
bool page_is_hidden(void);
void page_copy(const char *text);
bool page_rumble(int gamepad, double strong, double weak, double seconds);

/* Safari on a phone draws nothing on a larger canvas element. */
enum { MOST_ELEMENT_PIXELS = 4096 * 4096 };

struct Window {
  WindowSettings settings;
  PageSize size;
  Point canvas; /* its size */
  bool needs_repaint, size_changed;
  bool input_moved; /* the cursor or the caret must be set again */
  ARRAY(uint32_t) rgba;
};

Window *window_connect(Problem *problem) {
  Window *window = calloc(1, sizeof *window);
  if (!window) return problem_set(problem, OUT_OF_MEMORY), NULL;
  page_open();
  page_measure(&window->size);
  return window;
}

void window_close(Window *window) { ARRAY_FREE(&window->rgba); }

void window_destroy(Window *window) {
  if (window) window_close(window);
  free(window);
}

Display window_display(const Window *window) {
  const PageSize *size = &window->size;
  return (Display){(int)size->screen_width, (int)size->screen_height};
}

bool window_configure(Window *window, const WindowSettings *settings, Problem *problem) {
  page_configure(settings->title, settings->fullscreen, settings->locks_pointer,
                 settings_want_text(settings), settings->wants_gamepads);
  if (settings->has_icon &&
      memcmp(settings->icon, window->settings.icon, sizeof settings->icon) != 0)
    page_set_icon(settings->icon, ICON_SIDE);
  window->settings = *settings;
  window->needs_repaint = window->size_changed = window->input_moved = true;
  return true;
}

bool window_is_open(const Window *window) { return window->settings.width > 0; }

void window_set_canvas_size(Window *window, int width, int height) {
  window->canvas = (Point){max_int(width, 1), max_int(height, 1)};
}

Viewport window_viewport(const Window *window) {
  Viewport viewport =
      viewport_fit(window->settings.scaling, window->settings.is_pixel_art, window->canvas,
                   (int)window->size.width, (int)window->size.height, window->size.density);
  viewport.is_prescaled = window->canvas.x * window->canvas.y > MOST_ELEMENT_PIXELS;
  return viewport;
}

bool window_show(Window *window, Frame frame, struct Workers *workers, Problem *problem) {
  (void)workers;
  window->needs_repaint = false;
  if (!ARRAY_RESERVE(&window->rgba, frame.width * frame.height))
    return problem_set(problem, OUT_OF_MEMORY);
  for (int y = 0; y < frame.height; y++) {
    const uint32_t *row = (const uint32_t *)(frame.bytes + y * frame.stride);
    uint32_t *restrict swapped = window->rgba.items + (ptrdiff_t)y * frame.width;
    for (int x = 0; x < frame.width; x++) swapped[x] = __builtin_bswap32(row[x]) >> 8 | 0xff000000;
  }
  Viewport viewport = window_viewport(window);
  page_show(window->rgba.items, frame.width, frame.height, &viewport.box, viewport.is_pixelated);
  return true;
}

bool window_needs_repaint(const Window *window) { return window->needs_repaint; }
bool window_is_minimized(const Window *window) { return page_is_hidden(); }

void window_copy(Window *window, const char *text) { page_copy(text); }

bool window_rumble(Window *window, int gamepad, double strong, double weak, double seconds) {
  return page_rumble(gamepad, strong, weak, seconds);
}

/* ---- Events ---- */

static bool translate_key(const PageEvent *from, Event *event) {
  event->key.position = key_position(from->code);
  if (event->key.position < 0) return false;
  event->key.is_repeat = from->count != 0;
  event->key.legacy_code = (int)from->number;
  string_copy(event->key.text, from->text, sizeof event->key.text);
  return true;
}

static bool translate_pointer(const Window *window, const PageEvent *from, Event *event) {
  Point at = viewport_to_canvas(window_viewport(window), window->canvas, (Point){from->x, from->y});
  event->pointer.x = at.x;
  event->pointer.y = at.y;
  event->pointer.id = (int)from->id;
  event->pointer.button = (int)from->number;
  event->pointer.clicks = (int)from->count;
  event->pointer.scroll_x = from->scroll_x;
  event->pointer.scroll_y = from->scroll_y;
  return from->id < POINTERS && from->number < POINTER_BUTTONS;
}

static bool translate_gamepad(const PageEvent *from, Event *event) {
  event->gamepad.index = (int)from->id;
  event->gamepad.control = (int)from->number;
  event->gamepad.value = from->x;
  string_copy(event->gamepad.name, from->text, sizeof event->gamepad.name);
  return from->id < GAMEPADS;
}

static bool translate(Window *window, const PageEvent *from, Event *event) {
  static const char *const names[] = {
      [EVENT_KEY_DOWN] = "keydown",
      [EVENT_KEY_UP] = "keyup",
      [EVENT_TEXT] = "text",
      [EVENT_POINTER_DOWN] = "down",
      [EVENT_POINTER_MOVE] = "move",
      [EVENT_POINTER_UP] = "up",
      [EVENT_POINTER_LEAVE] = "leave",
      [EVENT_WHEEL] = "wheel",
      [EVENT_RESIZE] = "resize",
      [EVENT_FOCUS] = "focus",
      [EVENT_BLUR] = "blur",
      [EVENT_GAMEPAD_CONNECTED] = "connected",
      [EVENT_GAMEPAD_DISCONNECTED] = "disconnected",
      [EVENT_GAMEPAD_CHANGE] = "control",
      [EVENT_PAGE_CACHED] = "cached",
  };
  memset(event, 0, sizeof *event);
  while (!string_equals(names[event->type], from->type)) event->type++;
  event->modifiers = (int)from->modifiers;
  switch (event->type) {
  case EVENT_KEY_DOWN:
  case EVENT_KEY_UP: return translate_key(from, event);
  case EVENT_TEXT: return string_copy(event->text, from->text, sizeof event->text);
  case EVENT_RESIZE:
    page_measure(&window->size);
    window->size_changed = window->needs_repaint = window->input_moved = true;
    return false;
  case EVENT_FOCUS:
  case EVENT_BLUR:
  case EVENT_PAGE_CACHED: return true;
  case EVENT_GAMEPAD_CONNECTED:
  case EVENT_GAMEPAD_DISCONNECTED:
  case EVENT_GAMEPAD_CHANGE: return translate_gamepad(from, event);
  default: return translate_pointer(window, from, event);
  }
}

/* Keeps the cursor's size and the input method's place in step with the canvas. */
static void place_input(Window *window) {
  const CursorImage *image = &window->settings.cursor_image;
  Box caret = window->settings.caret;
  Viewport viewport = window_viewport(window);
  double scale = box_width(viewport.box) / window->canvas.x;
  int zoom = image->width > 0 ? cursor_zoom(image, scale / window->size.density) : 0;
  uint8_t *rgba = zoom > 0 ? cursor_enlarge(image, zoom) : NULL;
  page_set_cursor(cursor_names[window->settings.cursor], rgba, image->width * zoom,
                  image->height * zoom, image->x * zoom + zoom / 2, image->y * zoom + zoom / 2);
  free(rgba);
  page_place_caret(viewport.box.left + caret.left * scale, viewport.box.top + caret.top * scale,
                   box_height(caret) * scale);
  window->input_moved = false;
}

Poll window_poll(Window *window, Event *event) {
  for (PageEvent next; page_take_event(&next);) {
    if (string_equals(next.type, "closed")) return POLL_CLOSED;
    if (translate(window, &next, event)) return POLL_EVENT;
  }
  if (window->input_moved) place_input(window);
  if (!window->size_changed || !settings_want_resizes(&window->settings)) return POLL_NOTHING;
  window->size_changed = false;
  double unit = window->size.density;
  *event = (Event){.type = EVENT_RESIZE,
                   .size = {max_int(1, round_to_int(window->size.width / unit)),
                            max_int(1, round_to_int(window->size.height / unit))}};
  return POLL_EVENT;
}
