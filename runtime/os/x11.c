#include "os/x11.h"

#include <SDL_syswm.h>

#ifdef SDL_VIDEO_DRIVER_X11

#define X11_SYMBOLS(X) \
  X(Display *, XOpenDisplay, const char *) \
  X(int, XCloseDisplay, Display *) \
  X(int, XSelectInput, Display *, Window, long) \
  X(int, XSync, Display *, Bool) \
  X(int, XPending, Display *) \
  X(int, XNextEvent, Display *, XEvent *) \
  X(int, XRefreshKeyboardMapping, XMappingEvent *) \
  X(Bool, XkbSetDetectableAutoRepeat, Display *, Bool, Bool *) \
  X(Bool, XkbLookupKeySym, Display *, unsigned, unsigned, unsigned *, KeySym *)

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
  SDL_SysWMinfo info;
  SDL_VERSION(&info.version);
  if (!SDL_GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_X11) return NULL;
  X11 *x11 = calloc(1, sizeof *x11);
  if (x11 && load(x11)) x11->display = x11->XOpenDisplay(DisplayString(info.info.x11.display));
  if (!x11 || !x11->display) {
    free(x11);
    return NULL;
  }
  x11->XSync(info.info.x11.display, False); /* so that the server knows the window */
  x11->XkbSetDetectableAutoRepeat(x11->display, True, NULL);
  x11->XSelectInput(x11->display, info.info.x11.window, KeyPressMask | KeyReleaseMask);
  x11->XSync(x11->display, False);
  return x11;
}

void x11_close(X11 *x11) {
  x11->XCloseDisplay(x11->display);
  free(x11);
}

static uint32_t look_up(const X11 *x11, const Xkb *xkb, unsigned code, unsigned state) {
  unsigned used = 0;
  KeySym keysym = NoSymbol;
  x11->XkbLookupKeySym(x11->display, code, state, &used, &keysym);
  return state & ~used & LockMask ? xkb->xkb_keysym_to_upper(keysym) : keysym;
}

void x11_read_keys(X11 *x11, Xkb *xkb, bool waits) {
  if (waits) x11->XSync(x11->display, False);
  while (x11->XPending(x11->display)) {
    XEvent event;
    x11->XNextEvent(x11->display, &event);
    if (event.type == MappingNotify) x11->XRefreshKeyboardMapping(&event.xmapping);
    if (event.type != KeyPress && event.type != KeyRelease) continue;
    unsigned code = event.xkey.keycode, state = event.xkey.state;
    xkb_add_key(xkb, (XkbKey){code, look_up(x11, xkb, code, state),
                              look_up(x11, xkb, code, state & LAYOUT_BITS), state,
                              event.type == KeyPress});
  }
}

#else

X11 *x11_open(SDL_Window *window) { return NULL; }
void x11_close(X11 *x11) {}
void x11_read_keys(X11 *x11, Xkb *xkb, bool waits) {}

#endif
