-- Routes events to the widgets. Returns the function that is offered each event before the game,
-- and that says whether the widgets keep it. Keys and buttons stay the game's until a widget has
-- the focus, which a click does not give.

---@type tela.ui.Scene
local scene = ...

-- stylua: ignore
local ACTIONS = {
  Enter = "accept", Space = "accept", Escape = "cancel", Tab = "next",
  ArrowLeft = "left", ArrowRight = "right", ArrowUp = "up", ArrowDown = "down",
  a = "accept", b = "cancel", rightShoulder = "next", leftShoulder = "previous",
  left = "left", right = "right", up = "up", down = "down",
}

---Pointers whose press the widgets kept, and those whose press went to the game.
---@type table<integer, "widgets"|"game">
local captured = {}

---@param state tela.ui.State
local function isUsable(state)
  return state.visible and not state.disabled and state.kind.act ~= nil
end

---@param x number
---@param y number
---@return tela.ui.State?
local function widgetAt(x, y)
  local candidates = scene.alerts[1] and { scene.alerts[1] } or scene.list
  for i = #candidates, 1, -1 do
    local state = candidates[i]
    local box = state.box
    if
      state.visible
      and state.kind.act
      and x >= box.x
      and y >= box.y
      and x < box.x + box.width
      and y < box.y + box.height
    then
      return state
    end
  end
end

---@param direction 1|-1
---@return boolean
local function moveFocus(direction)
  local usable, current = {}, direction == 1 and 0 or 1
  for _, state in ipairs(scene.list) do
    if isUsable(state) then
      usable[#usable + 1] = state
      current = state == scene.focused and #usable or current
    end
  end
  scene.focused = #usable > 0 and usable[(current - 1 + direction) % #usable + 1] or nil
  return #usable > 0
end

---@param action string?
---@param isRepeat boolean?
---@return boolean
local function perform(action, isRepeat)
  local modal = scene.alerts[1] or scene.opened
  local target = modal or scene.focused
  if not action or not target and action ~= "next" and action ~= "previous" then
    return modal ~= nil
  end
  scene.changed = true
  if not target then
    return moveFocus(action == "next" and 1 or -1)
  end
  -- A key that is still held from playing must not dismiss an alert.
  if
    isRepeat and action == "accept"
    or target.kind.act(target, scene, action --[[@as tela.ui.Action]])
    or modal
  then
    return true
  end
  if action == "cancel" then
    scene.focused = nil
  elseif action ~= "accept" then
    moveFocus((action == "next" or action == "down" or action == "right") and 1 or -1)
  end
  return true
end

---@param x number
---@param y number
local function hover(x, y)
  local opened, hovered = scene.opened, widgetAt(x, y)
  local option = opened and opened.kind.optionAt(opened, x, y)
  if opened and option and option ~= opened.highlighted then
    opened.highlighted, scene.changed = option, true
  end
  hovered = not option and hovered and isUsable(hovered) and hovered or nil
  scene.changed = scene.changed or hovered ~= scene.hovered
  scene.hovered = hovered
  return option
end

---@type table<string, fun(event: tela.Event, x: number, y: number): boolean?>
local handlers = {}

function handlers.pointerdown(event, x, y)
  local option, isModal = hover(x, y), scene.alerts[1] or scene.opened
  if not isModal and not widgetAt(x, y) then
    captured[event.pointerId] = "game"
    scene.changed, scene.focused = scene.changed or scene.focused ~= nil, nil
    return false
  end
  captured[event.pointerId], scene.changed = "widgets", true
  if scene.opened then
    scene.opened = option and scene.opened or nil
  elseif event.button == 0 and scene.hovered and not scene.pressed then
    scene.pressed = scene.hovered
    scene.pressed.pointerId = event.pointerId
    if scene.pressed.kind.drag then
      scene.pressed.kind.drag(scene.pressed, x)
    end
  end
  return true
end

function handlers.pointermove(event, x, y)
  if captured[event.pointerId] == "game" then
    return false
  end
  if event.button == 0 and event.buttons & 1 == 0 then -- let go while another button is down
    return handlers.pointerup(event, x, y)
  end
  hover(x, y)
  local pressed = scene.pressed
  if pressed and pressed.pointerId == event.pointerId and pressed.kind.drag then
    scene.changed = true
    pressed.kind.drag(pressed, x)
  end
  return captured[event.pointerId] ~= nil or scene.alerts[1] ~= nil
end

function handlers.pointerup(event, x, y)
  local owner = captured[event.pointerId]
  captured[event.pointerId] = event.buttons ~= 0 and owner or nil
  if owner ~= "widgets" then
    return false
  end
  local option, pressed = hover(x, y), scene.pressed
  local isOnPressed = pressed == scene.hovered
  scene.changed, scene.hovered = true, event.pointerType == "mouse" and scene.hovered or nil
  if pressed and pressed.pointerId == event.pointerId then
    scene.pressed = nil
    if isOnPressed and not pressed.kind.drag then
      pressed.kind.act(pressed, scene, "accept")
    end
  elseif option then
    perform("accept")
  end
  return true
end

function handlers.pointerleave()
  scene.changed, scene.hovered = scene.changed or scene.hovered ~= nil, nil
end

function handlers.wheel(event)
  if scene.opened and event.deltaY ~= 0 then
    return perform(event.deltaY > 0 and "down" or "up")
  end
  return scene.alerts[1] ~= nil
end

function handlers.keydown(event)
  local isPlain = not (event.ctrlKey or event.altKey or event.metaKey)
  local name = #event.key > 1 and event.key or event.code -- a layout may move Escape, say
  local action = name == "Tab" and event.shiftKey and "previous" or ACTIONS[name]
  return perform(isPlain and action or nil, event.isRepeat)
end

function handlers.gamepadbuttondown(event)
  return perform(ACTIONS[event.button])
end

-- A stick, or a gamepad's button that repeats.
function handlers.control(event)
  return perform(event.control == "confirm" and "accept" or event.control, event.isRepeat)
end

function handlers.blur()
  scene.changed, scene.opened = scene.changed or scene.opened ~= nil, nil
end

---@param event tela.Event
return function(event)
  local handler = handlers[event.type]
  if not handler then
    return false
  end
  scene.refresh()
  return handler(event, (event.x or 0) / scene.ratio, (event.y or 0) / scene.ratio)
end
