-- One set of named controls for the keyboard and every gamepad: the `control` event,
-- tela.isControlDown and tela.getDirection.

---@type table, tela.Support
local tela, support = ...
---@type tela.Checks
local checks = support.run("checks", support)
local now, isKeyDown, pads = support.now, tela.isKeyDown, support.gamepads

local NAMES = { "left", "right", "up", "down", "confirm" }
local ACROSS, DOWN = { left = -1, right = 1 }, { up = -1, down = 1 }
-- stylua: ignore
local KEYS = {
  ArrowLeft = "left", ArrowRight = "right", ArrowUp = "up", ArrowDown = "down",
  KeyA = "left", KeyD = "right", KeyW = "up", KeyS = "down",
  Enter = "confirm", NumpadEnter = "confirm", Space = "confirm",
}
local BUTTONS =
  { left = "left", right = "right", up = "up", down = "down", a = "confirm", start = "confirm" }
local FIRST_REPEAT, NEXT_REPEAT = 400, 50 -- milliseconds
local STICK_PRESSED, STICK_RELEASED = 0.5, 0.3 -- apart, so that a trembling stick presses once

---A control that a gamepad holds.
---@class (private) tela.Hold
---@field control tela.Control
---@field gamepad tela.Gamepad
---@field button string? Without one, it is the stick.
---@field repeatAt number In game time.
---@field isGames boolean False if a widget took the press.

---@type tela.Hold[] In the order of their presses.
local holds = {}

---@param control tela.Control
---@param fields table
---@param isNew boolean? The widgets have not seen it as a key or a button, so they come first.
---@return boolean isGames
local function send(control, fields, isNew)
  fields.control, fields.directionX, fields.directionY =
    control, ACROSS[control] or 0, DOWN[control] or 0
  return support.send("control", fields, isNew)
end

---@param hold tela.Hold
---@param isRepeat boolean
---@param isNew boolean?
local function sendHold(hold, isRepeat, isNew)
  local source = hold.button and "button" or "stick"
  return send(hold.control, { gamepad = hold.gamepad, source = source, isRepeat = isRepeat }, isNew)
end

---@param pad tela.Gamepad
---@param control tela.Control
---@param button string?
---@return tela.Hold
local function addHold(pad, control, button)
  local repeatAt = now() + FIRST_REPEAT
  holds[#holds + 1] =
    { gamepad = pad, control = control, button = button, repeatAt = repeatAt, isGames = true }
  return holds[#holds]
end

---@param pad tela.Gamepad
---@return tela.Hold?
local function stickHold(pad)
  for _, hold in ipairs(holds) do
    if hold.gamepad == pad and not hold.button then
      return hold
    end
  end
end

---@param hold tela.Hold
local function isHeld(hold)
  local pad, control = hold.gamepad, hold.control
  if hold.button then
    return pad.buttons[hold.button].pressed
  end
  local push = pad.axes.leftX * (ACROSS[control] or 0) + pad.axes.leftY * (DOWN[control] or 0)
  return push >= STICK_RELEASED
end

---@param pad tela.Gamepad
local function followStick(pad)
  local x, y = pad.axes.leftX, pad.axes.leftY
  if math.max(math.abs(x), math.abs(y)) >= STICK_PRESSED and not stickHold(pad) then
    local across, along = x < 0 and "left" or "right", y < 0 and "up" or "down"
    local hold = addHold(pad, math.abs(x) > math.abs(y) and across or along)
    hold.isGames = sendHold(hold, false, true)
  end
end

function support.hooks.controlPressed(event, isGames)
  if isGames and KEYS[event.code] then
    local fields = { source = "key" }
    for _, name in ipairs({ "isRepeat", "ctrlKey", "shiftKey", "altKey", "metaKey" }) do
      fields[name] = event[name]
    end
    send(KEYS[event.code], fields)
  elseif BUTTONS[event.button] then
    local hold = addHold(event.gamepad, BUTTONS[event.button], event.button)
    hold.isGames = isGames
    if isGames then
      sendHold(hold, false)
    end
  end
end

function support.hooks.controlsChanged(index)
  for i = #holds, 1, -1 do
    if not isHeld(holds[i]) then
      table.remove(holds, i)
    end
  end
  if pads[index] then
    followStick(pads[index])
  end
end

function support.hooks.controlsRepeat()
  for _, hold in ipairs(holds) do
    if now() >= hold.repeatAt - 1e-6 then
      hold.repeatAt = now() + NEXT_REPEAT
      sendHold(hold, true, true)
    end
  end
end

---@param control tela.Control
---@param withSticks boolean?
---@return boolean
local function isDown(control, withSticks)
  for _, hold in ipairs(holds) do
    if hold.control == control and hold.isGames and (hold.button or withSticks) then
      return true
    end
  end
  for code, name in pairs(KEYS) do
    if name == control and isKeyDown(code) then
      return true
    end
  end
  return false
end

---@param control any
---@return boolean
function tela.isControlDown(control)
  checks.value("tela.isControlDown: the control", control, NAMES)
  support.wantGamepads()
  return isDown(control, true)
end

---@return number, number
function tela.getDirection()
  support.wantGamepads()
  local x = (isDown("right") and 1 or 0) - (isDown("left") and 1 or 0)
  local y = (isDown("down") and 1 or 0) - (isDown("up") and 1 or 0)
  for index = 0, 15 do
    local pad = pads[index]
    local hold = pad and stickHold(pad)
    if pad and (not hold or hold.isGames) then
      x, y = x + pad.axes.leftX, y + pad.axes.leftY
    end
  end
  local length = math.sqrt(x * x + y * y)
  if length > 1 then
    return x / length, y / length
  end
  return x, y
end
