#include "os/x11.h"

#include "os/window_info.h"

/* From Xlib's interface. */
typedef struct Display Display;
typedef unsigned long Window, KeySym;
enum { KEY_PRESS = 2, KEY_RELEASE = 3, MAPPING_NOTIFY = 34, KEY_EVENTS_MASK = 3, LOCK_MASK = 2 };

typedef union {
  struct {
    int type;
    unsigned long serial;
    int is_sent;
    Display *display;
    unsigned long windows[3], time;
    int places[4];
    unsigned state, keycode;
  };
  long padding[24];
} XEvent;

#define X11_SYMBOLS(X) \
  X(Display *, XOpenDisplay, const char *) \
  X(char *, XDisplayString, Display *) \
  X(int, XCloseDisplay, Display *) \
  X(int, XSelectInput, Display *, Window, long) \
  X(int, XSync, Display *, int) \
  X(int, XPending, Display *) \
  X(int, XNextEvent, Display *, XEvent *) \
  X(int, XRefreshKeyboardMapping, XEvent *) \
  X(int, XkbSetDetectableAutoRepeat, Display *, int, int *) \
  X(int, XkbLookupKeySym, Display *, unsigned, unsigned, unsigned *, KeySym *)

enum { LAYOUT_BITS = 3 << 13 }; /* of an event's state */

struct X11 {
  X11_SYMBOLS(DECLARE_SYMBOL)
  Display *display;
};

static bool load(X11 *symbols) {
  void *library = SDL_LoadObject("libX11.so.6");
  return library X11_SYMBOLS(LOAD_SYMBOL);
}

X11 *x11_open(SDL_Window *window) {
  WindowHandles sdl;
  if (!window_handles(window, SDL_SYSWM_X11, &sdl)) return NULL;
  X11 *x11 = calloc(1, sizeof *x11);
  if (x11 && load(x11)) x11->display = x11->XOpenDisplay(x11->XDisplayString(sdl.display));
  if (!x11 || !x11->display) {
    free(x11);
    return NULL;
  }
  x11->XSync(sdl.display, false); /* so that the server knows the window */
  x11->XkbSetDetectableAutoRepeat(x11->display, true, NULL);
  x11->XSelectInput(x11->display, sdl.window, KEY_EVENTS_MASK);
  x11->XSync(x11->display, false);
  return x11;
}

void x11_close(X11 *x11) {
  x11->XCloseDisplay(x11->display);
  free(x11);
}

static uint32_t look_up(const X11 *x11, const Xkb *xkb, unsigned code, unsigned state) {
  unsigned used = 0;
  KeySym keysym = 0;
  x11->XkbLookupKeySym(x11->display, code, state, &used, &keysym);
  return state & ~used & LOCK_MASK ? xkb->xkb_keysym_to_upper(keysym) : keysym;
}

void x11_read_keys(X11 *x11, Xkb *xkb, bool waits) {
  if (waits) x11->XSync(x11->display, false);
  while (x11->XPending(x11->display)) {
    XEvent event;
    x11->XNextEvent(x11->display, &event);
    if (event.type == MAPPING_NOTIFY) x11->XRefreshKeyboardMapping(&event);
    if (event.type != KEY_PRESS && event.type != KEY_RELEASE) continue;
    unsigned code = event.keycode, state = event.state;
    xkb_add_key(xkb, (XkbKey){code, look_up(x11, xkb, code, state),
                              look_up(x11, xkb, code, state & LAYOUT_BITS), state,
                              event.type == KEY_PRESS});
  }
}
