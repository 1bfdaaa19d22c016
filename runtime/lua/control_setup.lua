-- Defining controls, rebinding them, and their names for the player.

---@type table, tela.Support
local tela, support = ...
---@type tela.Checks
local checks = support.run("checks", support)
local controls, settings = support.controls, support.settings

local MOST_CONTROLS, MOST_INPUTS = 256, 32

-- stylua: ignore
local NAMES = {
  MouseLeft = "Click", MouseMiddle = "Middle click", MouseRight = "Right click",
  MouseBack = "Mouse 4", MouseForward = "Mouse 5",
  GamepadLeftShoulder = "(LB)", GamepadRightShoulder = "(RB)",
  GamepadLeftTrigger = "(LT)", GamepadRightTrigger = "(RT)",
  GamepadLeftStick = "(LS)", GamepadRightStick = "(RS)",
  ControlLeft = "Ctrl", ControlRight = "Right Ctrl", ShiftLeft = "Shift", ShiftRight = "Right Shift",
  AltLeft = "Alt", AltRight = "Right Alt", MetaLeft = "Meta", MetaRight = "Right Meta",
  Backquote = "`", Minus = "-", Equal = "=", BracketLeft = "[", BracketRight = "]",
  Backslash = "\\", Semicolon = ";", Quote = "'", Comma = ",", Period = ".", Slash = "/",
}

---The inputs that are not keys.
---@type table<string, true>
local OTHER_INPUTS = {}
for input in pairs(controls.MOUSE) do
  OTHER_INPUTS[input] = true
end
for _, button in ipairs(support.buttons) do
  OTHER_INPUTS[controls.gamepadInput(button)] = true
end

---@param what string
---@param inputs any
---@return string[] copy Without repeats.
local function checkInputs(what, inputs)
  checks.value(what .. ": the inputs", inputs, "list")
  local copy, seen, count = {}, {}, 0
  for _ in pairs(inputs) do
    count = count + 1
  end
  checks.limit(count, MOST_INPUTS, "inputs for a control")
  for i = 1, count do
    local input = inputs[i]
    if type(input) ~= "string" then
      support.fail(("TypeError: %s: the inputs must be a list of strings"):format(what))
    elseif
      not OTHER_INPUTS[input] and (input:lower():find("^mouse") or input:lower():find("^gamepad"))
    then
      support.fail(
        ("TypeError: %s: there is no input '%s'%s"):format(
          what,
          input,
          support.suggest(input, OTHER_INPUTS)
        )
      )
    elseif not OTHER_INPUTS[input] then
      tela.isKeyDown(input) -- raises for a code that no key has
    end
    copy[#copy + 1], seen[input] = not seen[input] and input or nil, true
  end
  return copy
end

---@class (private) tela.ControlSetup
local setup = {}

---@param input string
---@return boolean
function setup.isGamepads(input)
  return input:find("^Gamepad") ~= nil
end

---The name in the player's layout, once the key has been pressed. Digits keep theirs, as keyboards
---show them, and so do keys that type outside Latin-1.
---@param input string
---@return string?
local function typedName(input)
  local text = controls.keyTexts[input] or (settings.get("keyTexts") or {})[input]
  local isLatin = text and (text:find("^[!-~]$") or text:find("^[\xC2\xC3].$"))
  if isLatin and not input:find("^Digit") and not input:find("^Numpad") then
    return (text:gsub("%l", string.upper))
  end
end

---@param input string
---@return string
function setup.nameOf(input)
  return typedName(input)
    or NAMES[input]
    or input:match("^Key(.)$")
    or input:match("^Digit(.)$")
    or input:match("^Arrow(.*)")
    or setup.isGamepads(input) and input:gsub("^Gamepad(.*)", "(%1)")
    or (input:gsub("(%l)([%u%d])", "%1 %2"))
end

---@param changes table<string, string[]|false> By control. False is for its defaults.
function setup.save(changes)
  local rebound, keyTexts = settings.get("controls") or {}, settings.get("keyTexts") or {}
  for name, inputs in pairs(changes) do
    rebound[name] = inputs or nil
    for _, input in ipairs(inputs or {}) do
      keyTexts[input] = controls.keyTexts[input] or keyTexts[input]
    end
  end
  settings.set({ controls = rebound, keyTexts = keyTexts })
end

---For the pause menu: its first two keys, and with a gamepad plugged in its first button.
---@param control tela.ControlState
---@return string
function setup.describe(control)
  local keys, button = {}, nil
  for _, input in ipairs(controls.inputsOf(control)) do
    if setup.isGamepads(input) then
      button = button or next(support.gamepads) and setup.nameOf(input)
    elseif #keys < 2 then
      keys[#keys + 1] = setup.nameOf(input)
    end
  end
  keys[#keys + 1] = button
  return #keys > 0 and table.concat(keys, ", ") or "(none)"
end

---@param inputs string[]
---@param input string
---@return string[] alike The others of the input's device.
---@return string[] unlike Those of the other device.
---@return boolean hasInput
local function split(inputs, input)
  local alike, unlike, hasInput = {}, {}, false
  for _, bound in ipairs(inputs) do
    local list = setup.isGamepads(bound) == setup.isGamepads(input) and alike or unlike
    list[#list + 1], hasInput = bound ~= input and bound or nil, hasInput or bound == input
  end
  return alike, unlike, hasInput
end

---Controls that the game put on one input are meant for different moments, and so is "confirm".
---@param control tela.ControlState
---@param other tela.ControlState
local function mayShare(control, other)
  for _, input in ipairs(control.defaults) do
    if select(3, split(other.defaults, input)) then
      return true
    end
  end
  return control.name == "confirm" or other.name == "confirm"
end

---Makes the input the control's only one on its device. Another that had it loses it, and if that
---was its last, gets the control's old one.
---@param control tela.ControlState
---@param input string
function setup.swapIn(control, input)
  local old, kept = split(controls.inputsOf(control), input)
  local changes = { [control.name] = { input, table.unpack(kept) } }
  for _, rival in ipairs(controls.list) do
    local alike, unlike, hasInput = split(controls.inputsOf(rival), input)
    if hasInput and rival ~= control and not mayShare(control, rival) then
      alike[1] = alike[1] or old[1]
      changes[rival.name] = table.move(unlike, 1, #unlike, #alike + 1, alike)
    end
  end
  setup.save(changes)
end

local functions = {}

---@param name any
---@param inputs any
---@param label any
function functions.defineControl(name, inputs, label)
  if type(name) ~= "string" or name == "" then
    support.fail("TypeError: tela.defineControl takes a name first, not " .. support.describe(name))
  end
  inputs = checkInputs("tela.defineControl", inputs)
  checks.value("tela.defineControl: the label", label or "", "text")
  if not controls.byName[name] then
    checks.limit(#controls.list + 1, MOST_CONTROLS, "controls")
    controls.add(name, inputs)
  end
  local control = controls.find("tela.defineControl", name)
  control.defaults, control.label = inputs, label and checks.toText(label)
  if support.checkAgainstPause then
    support.checkAgainstPause(control)
  end
end

---@param name any
---@return string[]
function functions.getControlInputs(name)
  return { table.unpack(controls.inputsOf(controls.find("tela.getControlInputs", name))) }
end

---@param name any
---@param inputs any
function functions.rebindControl(name, inputs)
  controls.find("tela.rebindControl", name)
  setup.save({ [name] = inputs ~= nil and checkInputs("tela.rebindControl", inputs) })
end

---@param name any
---@return string
function functions.getControlName(name)
  local control = controls.find("tela.getControlName", name)
  local inputs, device = controls.inputsOf(control), controls.device
  if device == "touch" and control.buttonText then
    return control.buttonText
  end
  for _, input in ipairs(inputs) do
    if device == "touch" and input == "MouseLeft" then
      return "Tap"
    elseif device ~= "touch" and setup.isGamepads(input) == (device == "gamepad") then
      return setup.nameOf(input)
    end
  end
  return inputs[1] and setup.nameOf(inputs[1]) or "(none)"
end

checks.guardFunctions(functions)
support.controlSetup = setup
return functions
