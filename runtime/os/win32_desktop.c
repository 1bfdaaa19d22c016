/* Windows' desktop. A hook sees each key's message just before SDL does, and asks the layout what
 * it means. A watcher then pairs that with the event that SDL makes of it. */
#include "base/array.h"
#include "os/desktop.h"
#include "os/win32.h"

void desktop_set_hints(void) {
  SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1"); /* sizes in points, as on other desktops */
  SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");         /* the input method's list of candidates */
}

/* Without one, Windows emulates Direct3D. SDL 2.26's own way would not fill a dense window. */
bool desktop_has_gpu(void) { return true; }

enum { VIRTUAL_KEYS = 256, DEAD = -1 };
enum { WITH_SHIFT = 1, WITH_CAPS_LOCK = 2, WITH_ALT_GRAPH = 4, LEVELS = 8 };

typedef struct {
  DesktopKey key;
  SDL_Scancode scancode;
} PendingKey;

struct Desktop {
  bool follows_dead_key;
  int plain[LEVELS][VIRTUAL_KEYS]; /* if so, what each key typed before it */
  bool is_alt_graph; /* right Alt is, and so the left Control that Windows adds is not real */
  bool has_message;  /* SDL is handling the message that `key` describes */
  bool is_made_up;   /* it is that Control's */
  DesktopKey key;
  ARRAY(PendingKey) pending; /* in SDL's queue */
};

/* A character, 0 or DEAD. It is joined to a dead key, if one waits. */
static int translate(UINT virtual_key, int level) {
  HKL layout = GetKeyboardLayout(0);
  enum { HELD = 0x80, KEEP_DEAD_KEY = 4 };
  BYTE state[VIRTUAL_KEYS] = {[VK_CAPITAL] = level & WITH_CAPS_LOCK ? 1 : 0, [VK_NUMLOCK] = 1};
  state[VK_SHIFT] = level & WITH_SHIFT ? HELD : 0;
  state[VK_CONTROL] = state[VK_MENU] = level & WITH_ALT_GRAPH ? HELD : 0;
  wchar_t text[8];
  int count = ToUnicodeEx(virtual_key, MapVirtualKeyExW(virtual_key, MAPVK_VK_TO_VSC, layout),
                          state, text, COUNT_OF(text), KEEP_DEAD_KEY, layout);
  if (count == 2 && IS_SURROGATE_PAIR(text[0], text[1]))
    return 0x10000 + (text[0] % 1024 << 10) + text[1] % 1024;
  return count < 0 ? DEAD : count == 1 && *text >= ' ' && *text != 127 ? *text : 0;
}

static int typed_by(const Desktop *desktop, UINT virtual_key, int level) {
  return desktop->follows_dead_key ? desktop->plain[level][virtual_key]
                                   : translate(virtual_key, level);
}

static void keep_plain_characters(Desktop *desktop) {
  for (int level = 0; level < LEVELS; level++)
    for (int key = VK_SPACE; key <= VK_OEM_102; key++)
      desktop->plain[level][key] = translate(key, level);
}

/* The number pad without Num Lock gives these, and so may a layout. */
static int meaning_of(WPARAM virtual_key) {
  static const uint8_t meanings[] = {
      [VK_BACK] = SDL_SCANCODE_BACKSPACE, [VK_TAB] = SDL_SCANCODE_TAB,
      [VK_CLEAR] = SDL_SCANCODE_CLEAR,    [VK_CAPITAL] = SDL_SCANCODE_CAPSLOCK,
      [VK_ESCAPE] = SDL_SCANCODE_ESCAPE,  [VK_PRIOR] = SDL_SCANCODE_PAGEUP,
      [VK_NEXT] = SDL_SCANCODE_PAGEDOWN,  [VK_END] = SDL_SCANCODE_END,
      [VK_HOME] = SDL_SCANCODE_HOME,      [VK_LEFT] = SDL_SCANCODE_LEFT,
      [VK_UP] = SDL_SCANCODE_UP,          [VK_RIGHT] = SDL_SCANCODE_RIGHT,
      [VK_DOWN] = SDL_SCANCODE_DOWN,      [VK_INSERT] = SDL_SCANCODE_INSERT,
      [VK_DELETE] = SDL_SCANCODE_DELETE};
  return virtual_key < sizeof meanings ? meanings[virtual_key] : 0;
}

static bool is_held(int virtual_key) { return GetKeyState(virtual_key) < 0; }
static bool is_right(LPARAM details) { return HIWORD(details) & KF_EXTENDED; }

/* AltGr comes as left Control and right Alt, with the same time. */
static bool is_before_right_alt(void) {
  MSG next;
  LONG time = GetMessageTime();
  return PeekMessageW(&next, NULL, WM_KEYDOWN, WM_SYSKEYUP, PM_NOREMOVE) &&
         next.wParam == VK_MENU && is_right(next.lParam) && next.time == (DWORD)time;
}

static int modifiers_now(const Desktop *desktop) {
  bool has_alt_graph = desktop->is_alt_graph && is_held(VK_RMENU);
  return (is_held(VK_SHIFT) ? KMOD_SHIFT : 0) | (has_alt_graph ? KMOD_MODE : 0) |
         (is_held(has_alt_graph ? VK_RCONTROL : VK_CONTROL) ? KMOD_CTRL : 0) |
         (is_held(has_alt_graph ? VK_LMENU : VK_MENU) ? KMOD_ALT : 0) |
         (is_held(VK_LWIN) || is_held(VK_RWIN) ? KMOD_GUI : 0) |
         (GetKeyState(VK_CAPITAL) & 1 ? KMOD_CAPS : 0) |
         (GetKeyState(VK_NUMLOCK) & 1 ? KMOD_NUM : 0);
}

/* As in a browser, Control and Alt change the character only where the layout gives them one. */
static void find_character(Desktop *desktop, UINT virtual_key, DesktopKey *key) {
  int level = (key->modifiers & KMOD_SHIFT ? WITH_SHIFT : 0) |
              (key->modifiers & KMOD_CAPS ? WITH_CAPS_LOCK : 0);
  if (is_held(VK_CONTROL) && is_held(VK_MENU) &&
      typed_by(desktop, virtual_key, level | WITH_ALT_GRAPH))
    level |= WITH_ALT_GRAPH;
  int typed = typed_by(desktop, virtual_key, level), unshifted = typed_by(desktop, virtual_key, 0);
  if (typed == DEAD) key->meaning = MEANS_DEAD_KEY;
  else key->character = typed;
  if (unshifted != DEAD) key->unshifted = unshifted;
  if (!key->is_down || !typed) return;
  int composed = desktop->follows_dead_key ? translate(virtual_key, level) : typed;
  if (composed != typed && composed != DEAD) key->composed = composed;
  if (composed == DEAD && !desktop->follows_dead_key) keep_plain_characters(desktop);
  desktop->follows_dead_key = composed == DEAD;
}

static void SDLCALL on_message(void *data, void *window, unsigned message, Uint64 virtual_key,
                               Sint64 details) {
  Desktop *desktop = data;
  bool is_down = message == WM_KEYDOWN || message == WM_SYSKEYDOWN;
  desktop->has_message = false;
  if ((!is_down && message != WM_KEYUP && message != WM_SYSKEYUP) || virtual_key >= VIRTUAL_KEYS)
    return;
  desktop->key = (DesktopKey){.meaning = meaning_of(virtual_key), .is_down = is_down};
  desktop->is_made_up = virtual_key == VK_CONTROL && !is_right(details) && is_before_right_alt();
  desktop->is_alt_graph |= desktop->is_made_up && is_down;
  if (virtual_key == VK_MENU && is_right(details) && desktop->is_alt_graph) {
    desktop->key.meaning = SDL_SCANCODE_MODE;
    desktop->is_alt_graph = is_down;
  }
  desktop->key.modifiers = modifiers_now(desktop);
  find_character(desktop, (UINT)virtual_key, &desktop->key);
  desktop->has_message = true;
}

static int SDLCALL on_event(void *data, SDL_Event *event) {
  Desktop *desktop = data;
  /* SDL turns the input method off only for a window that has the focus. Left on, it would take
   * the letters that a Chinese player steers with. */
  if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_GAINED &&
      !SDL_IsTextInputActive())
    SDL_StopTextInput();
  if ((event->type != SDL_KEYDOWN && event->type != SDL_KEYUP) || !desktop->has_message ||
      desktop->key.is_down != (event->type == SDL_KEYDOWN))
    return 0;
  desktop->has_message = false;
  PendingKey pending = {desktop->key, event->key.keysym.scancode};
  pending.key.position = desktop->is_made_up ? SDL_SCANCODE_UNKNOWN : pending.scancode;
  (void)ARRAY_PUSH(&desktop->pending, pending); /* without memory, SDL's own idea has to do */
  return 0;
}

Desktop *desktop_open(SDL_Window *window) {
  catch_signing_out();
  Desktop *desktop = calloc(1, sizeof *desktop);
  if (!desktop) return NULL;
  SDL_SetWindowsMessageHook(on_message, desktop);
  SDL_AddEventWatch(on_event, desktop);
  return desktop;
}

void desktop_close(Desktop *desktop) {
  if (!desktop) return;
  SDL_SetWindowsMessageHook(NULL, NULL);
  SDL_DelEventWatch(on_event, desktop);
  ARRAY_FREE(&desktop->pending);
  free(desktop);
}

/* SDL makes some events up, such as the releases when the focus goes. Those are not pending. */
bool desktop_find_key(Desktop *desktop, const SDL_KeyboardEvent *event, DesktopKey *key) {
  if (!desktop || desktop->pending.count == 0) return false;
  PendingKey *first = desktop->pending.items;
  if (first->scancode != event->keysym.scancode ||
      first->key.is_down != (event->type == SDL_KEYDOWN))
    return false;
  *key = first->key;
  memmove(first, first + 1, --desktop->pending.count * sizeof *first);
  return true;
}

/* SDL loses none. Its queue is empty now, so whatever is still pending was dropped from it. */
bool desktop_lost_key(Desktop *desktop, DesktopKey *key) {
  if (desktop && !SDL_HasEvents(SDL_KEYDOWN, SDL_KEYUP)) desktop->pending.count = 0;
  return false;
}

bool desktop_is_fullscreen(Desktop *desktop, bool as_sdl_says) { return as_sdl_says; }

/* SDL knows when the window is minimised. */
void desktop_watch_frame(Desktop *desktop) {}
bool desktop_wants_frame(const Desktop *desktop) { return false; }
bool desktop_is_hidden(Desktop *desktop) { return false; }
