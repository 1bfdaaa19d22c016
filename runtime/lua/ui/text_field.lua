-- tela.ui.textField: one line to type in. `caret` counts the bytes before it, and `anchor` those
-- before the selection's other end. A gamepad dials each character, as on an arcade machine.

---@type tela.ui.Scene, tela.ui.Look, tela.ui.Common, tela.Support
local scene, look, common, support = ...
---@type tela.Checks
local checks = support.run("checks", support)
local ctx, px = scene.ctx, look.px

local KEY_A, KEY_C, KEY_X = ("ACX"):byte(1, 3) -- as a keyCode, which follows the layout
local DIAL = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 .-_abcdefghijklmnopqrstuvwxyz"

local field = common.define("textField", {
  label = "text",
  value = "text",
  placeholder = "text",
  maxLength = "size",
  onChange = "function",
  onSubmit = "function",
}, { value = "", maxLength = 256 })

function field.settle(state, changed, before)
  if changed and changed ~= "value" then
    return
  elseif not utf8.len(state.value) then
    common.refuse(state, changed, before, "TypeError: %s: the value must be UTF-8")
  end
  state.value = checks.toText(state.value)
  state.caret, state.anchor = #state.value, #state.value
end

function field.onFocus(state)
  state.isDialing, state.anchor = false, state.caret
end

---@param state tela.ui.State
---@return integer from
---@return integer to
local function selection(state)
  return math.min(state.anchor, state.caret), math.max(state.anchor, state.caret)
end

---@param state tela.ui.State
---@param place integer
---@param selects boolean?
local function moveCaret(state, place, selects)
  state.caret, state.anchor, scene.changed = place, selects and state.anchor or place, true
end

---Where the caret can be, and which of those places it is at.
---@param state tela.ui.State
---@return integer[] stops
---@return integer current
local function caretStops(state)
  local stops, current = {}, nil
  for start in support.findBoundaries(state.value):gmatch("()[^.]") do
    stops[#stops + 1] = start - 1
    current = current or start > state.caret and #stops or nil
  end
  stops[#stops + 1] = #state.value
  return stops, current or #stops
end

---@param state tela.ui.State
---@param steps integer
---@return integer
local function stopAfter(state, steps)
  local stops, current = caretStops(state)
  return stops[math.max(1, math.min(current + steps, #stops))]
end

---@param state tela.ui.State
---@param from integer
---@param to integer
---@param text string
local function replace(state, from, to, text)
  moveCaret(state, from + #text)
  common.change(state, state.value:sub(1, from) .. text .. state.value:sub(to + 1))
end

function field.insert(state, text)
  local from, to = selection(state)
  local kept = utf8.len(state.value, 1, from) + utf8.len(state.value, to + 1)
  local room = math.max(0, math.floor(math.min(state.maxLength, 1e9)) - kept)
  text = utf8.len(text) and text:gsub("[\t\n]", " "):gsub("[\0-\31\127]", "") or ""
  replace(state, from, to, text:sub(1, (utf8.offset(text, room + 1) or 0) - 1))
end

function field.edit(state, key, event)
  local from, to = selection(state)
  local shortcut = (event.ctrlKey or event.metaKey) and not event.altKey and event.keyCode
  if key == "Backspace" then
    replace(state, from < to and from or stopAfter(state, -1), to, "")
  elseif key == "Delete" then
    replace(state, from, from < to and to or stopAfter(state, 1), "")
  elseif key == "Home" or key == "End" then
    moveCaret(state, key == "End" and #state.value or 0, event.shiftKey)
  elseif shortcut == KEY_A then
    state.anchor, state.caret, scene.changed = 0, #state.value, true
  elseif (shortcut == KEY_C or shortcut == KEY_X) and from < to then
    support.copy(state.value:sub(from + 1, to))
    if shortcut == KEY_X then
      replace(state, from, to, "")
    end
  else
    return key == "Space" -- its text follows
  end
  return true
end

---Turns the character before the caret.
---@param state tela.ui.State
---@param steps integer
local function dial(state, steps)
  if state.caret == 0 then
    return field.insert(state, DIAL:sub(1, 1))
  end
  local from = stopAfter(state, -1)
  local at = ((DIAL:find(state.value:sub(from + 1, state.caret), 1, true) or 1) + steps - 1) % #DIAL
  replace(state, from, state.caret, DIAL:sub(at + 1, at + 1))
end

function field.act(state, action, event)
  local isDialing = state.isDialing and event.gamepad
  if action == "accept" and event.gamepad and not isDialing then
    state.isDialing = true
    dial(state, 0)
  elseif action == "accept" then
    state.isDialing = false
    if state.onSubmit then
      state.onSubmit(state.value, state.widget)
    end
  elseif isDialing and action == "right" and state.caret == #state.value then
    field.insert(state, DIAL:sub(1, 1))
  elseif action == "left" or action == "right" then
    local from, to = selection(state)
    if from < to and not event.shiftKey then
      moveCaret(state, action == "right" and to or from)
    else
      moveCaret(state, stopAfter(state, action == "right" and 1 or -1), event.shiftKey)
    end
  elseif isDialing and action == "cancel" then
    state.isDialing = false
  elseif isDialing then
    dial(state, action == "up" and 1 or -1)
  else
    return false
  end
  return true
end

---@param state tela.ui.State
---@param bytes integer
local function widthUpTo(state, bytes)
  return look.widthOf(ctx, state.value:sub(1, bytes))
end

-- A binary search for the nearest stop.
function field.drag(state, x, hasMoved)
  local stops = caretStops(state)
  local low, high = 1, #stops
  while low < high do
    local middle = (low + high) // 2
    if
      state.textX + (widthUpTo(state, stops[middle]) + widthUpTo(state, stops[middle + 1])) / 2 < x
    then
      low = middle + 1
    else
      high = middle
    end
  end
  moveCaret(state, stops[low], hasMoved)
end

function field.measure(state)
  state.textX = state.textX or 0
  return common.captionWidth(state) + px(150) + 2 * look.PADDING, look.HEIGHT
end

---@param state tela.ui.State
---@param caretX number
local function drawCaret(state, caretX)
  local height = px(16)
  scene.caret = {
    x = caretX,
    y = math.floor(common.middle(state) - height / 2),
    width = px(1.5),
    height = height,
  }
  local anchor = state.isDialing and stopAfter(state, -1) or state.anchor
  if state.isDialing or anchor ~= state.caret then
    local anchorX = state.textX + widthUpTo(state, anchor)
    local box = { x = math.min(anchorX, caretX) - 1, y = scene.caret.y, height = height }
    box.width = math.abs(caretX - anchorX) + 1
    look.pill(ctx, box, look.MARKED, 0)
  else
    look.pill(ctx, scene.caret, look.TEXT, 0)
  end
end

function field.draw(state)
  local box, left, isFocused = state.box, common.drawField(state), scene.focused == state
  local well = { x = left - px(6), y = box.y + px(4), height = box.height - 2 * px(4) }
  well.width = math.max(box.x + box.width - px(6) - well.x, 0)
  look.pill(ctx, well, look.WELL)
  ctx:clip()
  -- The text scrolls only as far as keeps the caret in sight.
  local room, before = well.width - 2 * px(6), widthUpTo(state, state.caret)
  local most = math.max(widthUpTo(state, #state.value) - room, 0)
  state.scroll = isFocused and math.max(math.min(state.scroll or 0, before, most), before - room)
    or 0
  state.textX = left - math.ceil(state.scroll)
  if isFocused then
    drawCaret(state, math.floor(state.textX + before + 0.5))
  end
  local isEmpty = state.value == ""
  local text = isEmpty and (state.placeholder or "") or state.value
  look.text(
    ctx,
    text,
    state.textX,
    common.middle(state),
    { color = isEmpty and look.DIM_TEXT or nil }
  )
end
