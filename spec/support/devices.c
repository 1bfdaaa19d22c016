/* For specs: a Lua module that drives SDL's own events and virtual gamepads. Preloaded, it also
 * stands in for a display of any density or refresh rate, on a clock of its own. */
#include <SDL.h>
#include <dlfcn.h>
#include <lauxlib.h>
#include <time.h>
#include <unistd.h>

/* ---- A pretend display, set by DISPLAY_DENSITY and DISPLAY_HZ ---- */

#define REAL(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

static double pretend_time = 1000; /* seconds */
static _Thread_local int is_main_thread;
static long refreshes_waited, last_refresh;
static int is_minimized;
static double rumble[2];

static double setting(const char *name) {
  const char *text = getenv(name);
  return text ? strtod(text, NULL) : 0;
}

__attribute__((constructor)) static void note_main_thread(void) { is_main_thread = 1; }
static int has_pretend_clock(void) { return is_main_thread && setting("DISPLAY_HZ") > 0; }

Uint64 SDL_GetPerformanceCounter(void) {
  if (!has_pretend_clock()) return REAL(SDL_GetPerformanceCounter)();
  return (Uint64)(pretend_time * (double)SDL_GetPerformanceFrequency());
}

int nanosleep(const struct timespec *length, struct timespec *left) {
  if (!has_pretend_clock() || gettid() != getpid()) return REAL(nanosleep)(length, left);
  pretend_time +=
      (double)length->tv_sec + (double)length->tv_nsec / 1e9 + 0.00008; /* it runs over */
  return 0;
}

int SDL_UpdateWindowSurfaceRects(SDL_Window *window, const SDL_Rect *rects, int count) {
  if (!has_pretend_clock()) return REAL(SDL_UpdateWindowSurfaceRects)(window, rects, count);
  last_refresh = (long)(pretend_time * setting("DISPLAY_HZ") + 1e-6) + 1;
  pretend_time = (double)last_refresh / setting("DISPLAY_HZ");
  refreshes_waited++;
  return 0;
}

void SDL_GetWindowSizeInPixels(SDL_Window *window, int *width, int *height) {
  double density = setting("DISPLAY_DENSITY") > 0 ? setting("DISPLAY_DENSITY") : 1;
  REAL(SDL_GetWindowSizeInPixels)(window, width, height);
  if (width) *width = (int)(*width * density);
  if (height) *height = (int)(*height * density);
}

Uint32 SDL_GetWindowFlags(SDL_Window *window) {
  return REAL(SDL_GetWindowFlags)(window) | (is_minimized ? SDL_WINDOW_MINIMIZED : 0);
}

/* Returns the pretend time, the number of frames shown and the refresh that showed the last. */
static int l_display(lua_State *L) {
  lua_pushnumber(L, pretend_time);
  lua_pushinteger(L, refreshes_waited);
  lua_pushinteger(L, last_refresh);
  return 3;
}

static int l_spend(lua_State *L) {
  pretend_time += luaL_checknumber(L, 1);
  return 0;
}

/* ---- Events ---- */

static SDL_Window *the_window(void) {
  for (Uint32 id = 1; id < 100; id++)
    if (SDL_GetWindowFromID(id)) return SDL_GetWindowFromID(id);
  return NULL;
}

/* A queue of its own, because sdl2-compat's SDL_PushEvent loses wheel turns and crashes on text. */
static SDL_Event queue[1024];
static size_t pushed, taken;

static int push(SDL_Event event) {
  queue[pushed++ % SDL_arraysize(queue)] = event;
  return 0;
}

int SDL_PollEvent(SDL_Event *event) {
  if (REAL(SDL_PollEvent)(event)) return 1;
  if (taken == pushed) return 0;
  *event = queue[taken++ % SDL_arraysize(queue)];
  return 1;
}

int SDL_PeepEvents(SDL_Event *events, int count, SDL_eventaction action, Uint32 first,
                   Uint32 last) {
  if (action != SDL_PEEKEVENT || taken == pushed)
    return REAL(SDL_PeepEvents)(events, count, action, first, last);
  *events = queue[taken % SDL_arraysize(queue)];
  return events->type >= first && events->type <= last;
}

static int integer(lua_State *L, int index) { return (int)luaL_optinteger(L, index, 0); }
static float number(lua_State *L, int index) { return (float)luaL_checknumber(L, index); }

/* key(isDown, scancodeName, character, modifiers, isRepeat) */
static int l_key(lua_State *L) {
  SDL_Scancode scancode = SDL_GetScancodeFromName(luaL_checkstring(L, 2));
  SDL_Keysym keysym = {scancode, integer(L, 3) ? integer(L, 3) : SDL_GetKeyFromScancode(scancode),
                       (Uint16)integer(L, 4)};
  return push((SDL_Event){.key = {lua_toboolean(L, 1) ? SDL_KEYDOWN : SDL_KEYUP,
                                  .repeat = (Uint8)lua_toboolean(L, 5), .keysym = keysym}});
}

static int l_text(lua_State *L) {
  SDL_Event event = {.type = SDL_TEXTINPUT};
  SDL_strlcpy(event.text.text, luaL_checkstring(L, 1), sizeof event.text.text);
  return push(event);
}

static int l_move(lua_State *L) {
  return push((SDL_Event){.motion = {SDL_MOUSEMOTION, .x = integer(L, 1), .y = integer(L, 2)}});
}

/* button(isDown, x, y, sdlButton, clicks, isFromTouch) */
static int l_button(lua_State *L) {
  return push((SDL_Event){.button = {lua_toboolean(L, 1) ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                     .which = lua_toboolean(L, 6) ? SDL_TOUCH_MOUSEID : 0,
                                     .button = (Uint8)luaL_optinteger(L, 4, 1),
                                     .clicks = (Uint8)luaL_optinteger(L, 5, 1), .x = integer(L, 2),
                                     .y = integer(L, 3)}});
}

static int l_wheel(lua_State *L) {
  return push(
      (SDL_Event){.wheel = {SDL_MOUSEWHEEL, .preciseX = number(L, 1), .preciseY = number(L, 2)}});
}

/* finger("down" | "up" | "move", id, x, y), with x and y from 0 to 1 */
static int l_finger(lua_State *L) {
  static const char *const phases[] = {"down", "up", "move", NULL};
  return push(
      (SDL_Event){.tfinger = {SDL_FINGERDOWN + luaL_checkoption(L, 1, NULL, phases), .touchId = 7,
                              .fingerId = integer(L, 2), .x = number(L, 3), .y = number(L, 4)}});
}

static int l_focus(lua_State *L) {
  Uint8 change = lua_toboolean(L, 1) ? SDL_WINDOWEVENT_FOCUS_GAINED : SDL_WINDOWEVENT_FOCUS_LOST;
  return push((SDL_Event){.window = {SDL_WINDOWEVENT, .event = change}});
}

static int l_close(lua_State *L) { return push((SDL_Event){.type = SDL_QUIT}); }

static Uint32 restore(Uint32 interval, void *unused) {
  is_minimized = 0;
  return 0;
}

static int l_minimize_for(lua_State *L) {
  is_minimized = 1;
  SDL_AddTimer((Uint32)integer(L, 1), restore, NULL);
  return 0;
}

/* Under a real compositor. */
static int l_minimize(lua_State *L) {
  SDL_MinimizeWindow(the_window());
  return 0;
}

/* ---- A GPU that can be taken away, as Direct3D's is ---- */

static int is_gpu_lost, textures_updated;

int SDL_UpdateTexture(SDL_Texture *texture, const SDL_Rect *rect, const void *pixels, int pitch) {
  if (is_gpu_lost) return SDL_SetError("the GPU is lost");
  textures_updated++;
  return REAL(SDL_UpdateTexture)(texture, rect, pixels, pitch);
}

/* gpu(["lost" | "back" | "reset"]) returns the number of frames that it has been sent. */
static int l_gpu(lua_State *L) {
  const char *change = luaL_optstring(L, 1, "");
  if (*change) is_gpu_lost = SDL_strcmp(change, "lost") == 0;
  if (SDL_strcmp(change, "reset") == 0) push((SDL_Event){SDL_RENDER_TARGETS_RESET});
  lua_pushinteger(L, textures_updated);
  return 1;
}

/* ---- The window ---- */

static int l_resize(lua_State *L) {
  SDL_SetWindowSize(the_window(), integer(L, 1), integer(L, 2));
  return 0;
}

/* Returns the width, the height, the title, and whether it is fullscreen and shows a cursor. */
static int l_window(lua_State *L) {
  int width = 0, height = 0;
  SDL_GetWindowSize(the_window(), &width, &height);
  lua_pushinteger(L, width);
  lua_pushinteger(L, height);
  lua_pushstring(L, SDL_GetWindowTitle(the_window()));
  lua_pushboolean(L, (SDL_GetWindowFlags(the_window()) & SDL_WINDOW_FULLSCREEN) != 0);
  lua_pushboolean(L, SDL_ShowCursor(SDL_QUERY));
  return 5;
}

/* The colour that the window shows at x, y, as 0xRRGGBB. */
static int l_shown(lua_State *L) {
  const SDL_Surface *surface = SDL_GetWindowSurface(the_window());
  const Uint32 *row =
      (const Uint32 *)((const Uint8 *)surface->pixels + (ptrdiff_t)integer(L, 2) * surface->pitch);
  lua_pushinteger(L, row[integer(L, 1)] & 0xffffff);
  return 1;
}

/* ---- Virtual gamepads, by device index ---- */

static int note_rumble(void *unused, Uint16 strong, Uint16 weak) {
  rumble[0] = strong;
  rumble[1] = weak;
  SDL_version version;
  SDL_GetVersion(&version);
  return version.patch >= 50; /* sdl2-compat passes this on to SDL3, where success is true */
}

static int l_plug(lua_State *L) {
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  SDL_VirtualJoystickDesc pad = {
      SDL_VIRTUAL_JOYSTICK_DESC_VERSION, SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
      SDL_CONTROLLER_BUTTON_MAX,         .name = luaL_checkstring(L, 1),   .Rumble = note_rumble};
  lua_pushinteger(L, SDL_JoystickAttachVirtualEx(&pad));
  return 1;
}

static int l_unplug(lua_State *L) {
  SDL_JoystickDetachVirtual(integer(L, 1));
  return 0;
}

/* control(device, sdlName, value) */
static int l_control(lua_State *L) {
  SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(integer(L, 1)));
  const char *name = luaL_checkstring(L, 2);
  if (SDL_GameControllerGetAxisFromString(name) >= 0)
    SDL_JoystickSetVirtualAxis(pad, SDL_GameControllerGetAxisFromString(name),
                               (Sint16)integer(L, 3));
  else
    SDL_JoystickSetVirtualButton(pad, SDL_GameControllerGetButtonFromString(name),
                                 (Uint8)integer(L, 3));
  return 0;
}

static int l_rumble(lua_State *L) {
  lua_pushnumber(L, rumble[0] / SDL_MAX_UINT16);
  lua_pushnumber(L, rumble[1] / SDL_MAX_UINT16);
  return 2;
}

int luaopen_devices(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"display", l_display}, {"spend", l_spend},       {"key", l_key},
      {"text", l_text},       {"move", l_move},         {"button", l_button},
      {"wheel", l_wheel},     {"finger", l_finger},     {"focus", l_focus},
      {"close", l_close},     {"minimize", l_minimize}, {"minimizeFor", l_minimize_for},
      {"resize", l_resize},   {"window", l_window},     {"shown", l_shown},
      {"plug", l_plug},       {"unplug", l_unplug},     {"control", l_control},
      {"rumble", l_rumble},   {"gpu", l_gpu},           {0},
  };
  luaL_newlibtable(L, functions);
  luaL_setfuncs(L, functions, 0);
  return 1;
}
