/* SDL's game controllers, in the web's standard mapping. */

#include "base/strings.h"
#include "device/window_private.h"

enum { LEFT_TRIGGER = 6, RIGHT_TRIGGER = 7 };

/* In the web's order. SDL has the triggers as axes. */
static const SDL_GameControllerButton buttons[GAMEPAD_BUTTONS] = {
    SDL_CONTROLLER_BUTTON_A,
    SDL_CONTROLLER_BUTTON_B,
    SDL_CONTROLLER_BUTTON_X,
    SDL_CONTROLLER_BUTTON_Y,
    SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
    SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
    SDL_CONTROLLER_BUTTON_INVALID,
    SDL_CONTROLLER_BUTTON_INVALID,
    SDL_CONTROLLER_BUTTON_BACK,
    SDL_CONTROLLER_BUTTON_START,
    SDL_CONTROLLER_BUTTON_LEFTSTICK,
    SDL_CONTROLLER_BUTTON_RIGHTSTICK,
    SDL_CONTROLLER_BUTTON_DPAD_UP,
    SDL_CONTROLLER_BUTTON_DPAD_DOWN,
    SDL_CONTROLLER_BUTTON_DPAD_LEFT,
    SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
    SDL_CONTROLLER_BUTTON_GUIDE,
};

/* With NULL, the lowest free index. -1 if there is none. */
static int index_of(const Window *window, const SDL_GameController *controller) {
  for (int index = 0; index < GAMEPADS; index++)
    if (window->gamepads[index] == controller) return index;
  return -1;
}

static bool find_gamepad(const Window *window, SDL_JoystickID id, EventType type, Event *event) {
  const SDL_GameController *controller = SDL_GameControllerFromInstanceID(id);
  event->type = type;
  event->gamepad.index = controller ? index_of(window, controller) : -1;
  return event->gamepad.index >= 0;
}

static bool connect_gamepad(Window *window, int device, Event *event) {
  int index = index_of(window, NULL);
  if (index < 0 || SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device)))
    return false;
  window->gamepads[index] = SDL_GameControllerOpen(device);
  if (!window->gamepads[index]) return false;
  const char *name = SDL_GameControllerName(window->gamepads[index]);
  event->type = EVENT_GAMEPAD_CONNECTED;
  event->gamepad.index = index;
  string_copy(event->gamepad.name, name ? name : "Gamepad", sizeof event->gamepad.name);
  return true;
}

static bool translate_button(const Window *window, const SDL_ControllerButtonEvent *button,
                             Event *event) {
  int control = 0;
  while (buttons[control] != (SDL_GameControllerButton)button->button)
    if (++control == GAMEPAD_BUTTONS) return false;
  event->gamepad.control = control;
  event->gamepad.value = button->state == SDL_PRESSED;
  return find_gamepad(window, button->which, EVENT_GAMEPAD_CHANGE, event);
}

static bool translate_axis(const Window *window, const SDL_ControllerAxisEvent *axis,
                           Event *event) {
  if (axis->axis > SDL_CONTROLLER_AXIS_TRIGGERRIGHT) return false;
  event->gamepad.control = axis->axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT ? LEFT_TRIGGER
                           : axis->axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT
                               ? RIGHT_TRIGGER
                               : GAMEPAD_BUTTONS + axis->axis;
  event->gamepad.value = max_double((double)axis->value / SDL_JOYSTICK_AXIS_MAX, -1);
  return find_gamepad(window, axis->which, EVENT_GAMEPAD_CHANGE, event);
}

bool gamepad_translate(Window *window, const SDL_Event *sdl, Event *event) {
  switch (sdl->type) {
  case SDL_CONTROLLERDEVICEADDED: return connect_gamepad(window, sdl->cdevice.which, event);
  case SDL_CONTROLLERDEVICEREMOVED:
    if (!find_gamepad(window, sdl->cdevice.which, EVENT_GAMEPAD_DISCONNECTED, event)) return false;
    SDL_GameControllerClose(window->gamepads[event->gamepad.index]);
    window->gamepads[event->gamepad.index] = NULL;
    return true;
  case SDL_CONTROLLERBUTTONDOWN:
  case SDL_CONTROLLERBUTTONUP: return translate_button(window, &sdl->cbutton, event);
  case SDL_CONTROLLERAXISMOTION: return translate_axis(window, &sdl->caxis, event);
  default: return false;
  }
}

void gamepads_close(Window *window) {
  /* A program that hosts tela may use them too, and SDL counts who does. */
  for (int index = 0; index < GAMEPADS; index++)
    if (window->gamepads[index]) SDL_GameControllerClose(window->gamepads[index]);
  if (window->has_started_gamepads) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
  memset(window->gamepads, 0, sizeof window->gamepads);
}

bool window_rumble(Window *window, int gamepad, double strong, double weak, double seconds) {
  SDL_GameController *controller = window->gamepads[gamepad];
  Uint32 milliseconds = (Uint32)(seconds * 1000);
  if (milliseconds == 0) strong = weak = 0; /* to SDL, no time means no end */
  return controller && SDL_GameControllerRumble(controller, (Uint16)(strong * SDL_MAX_UINT16),
                                                (Uint16)(weak * SDL_MAX_UINT16), milliseconds) == 0;
}
