-- The widgets that show a text and hold no value: label, button and alert.

---@type tela.ui.Scene, tela.ui.Look, tela.ui.Common, tela.Support
local scene, look, common, support = ...
---@type tela.Checks
local checks = support.run("checks", support)
local ctx, px, layer, controls = scene.ctx, look.px, scene.layer, support.controls

-- Label

local label = common.define("label", { text = "text" }, { text = "" })

---@param text string|number
---@param font string
---@param lineHeight number
---@param width number
---@return tela.TextBox
local function wrap(text, font, lineHeight, width)
  return support.load("text/box").createTextBox({
    text = text,
    font = font,
    color = look.TEXT,
    lineHeight = lineHeight,
    width = math.max(0, width),
  })
end

function label.measure(state)
  local room = (state.room or state.width or layer.width - 2 * look.MARGIN) - 2 * look.PADDING
  local key = ("%s %s %s"):format(room, look.FONT, state.text)
  if state.wrappedAs ~= key then
    state.wrappedAs, state.textBox = key, wrap(state.text, look.FONT, px(20), room)
  end
  return state.textBox.textWidth + 2 * look.PADDING, 2 * px(4) + state.textBox.textHeight
end

function label.draw(state)
  local box, menu, textBox = state.box, state.menu, state.textBox
  local isCentred = state.align == "center" or menu and menu.isCentred
  if state.text ~= "" and not menu then
    look.pill(ctx, box, look.LABEL)
  end
  textBox.align, textBox.color = isCentred and "center" or nil, menu and look.DIM_TEXT or look.TEXT
  textBox:draw(
    ctx,
    box.x + (isCentred and (box.width - textBox.width) / 2 or look.PADDING),
    box.y + px(4)
  )
end

-- Button. One with a `control` is round, and shows only to a player who uses touch.

local button = common.define(
  "button",
  { text = "text", onClick = "function", control = "text" },
  { text = "OK" }
)

function button.settle(state, changed, before)
  local name = state.control
  if changed == "control" then
    state.control = before -- in case the name is refused
  end
  if name then
    controls.find("tela.ui.button", name).buttonText = checks.toText(state.text)
  end
  state.control, state.isForTouch = name, name ~= nil
end

function button.measure(state)
  if state.control then
    return px(56), math.ceil(state.width or px(56))
  end
  local detail = state.detail and look.widthOf(ctx, state.detail) or 0
  return math.max(px(64), look.widthOf(ctx, state.text, look.BOLD) + detail + 3 * look.PADDING),
    look.HEIGHT
end

---@param state tela.ui.State
---@param text string|number
---@param color string
---@param font string?
local function drawCentred(state, text, color, font)
  local box = state.box
  local style =
    { align = "center", font = font or look.BOLD, color = color, room = box.width - look.PADDING }
  look.text(ctx, text, box.x + box.width / 2, common.middle(state), style)
end

---@param state tela.ui.State
---@param text string|number
---@param isFocused boolean
local function drawButton(state, text, isFocused)
  local color = look.ACCENT
  if scene.hovered == state then
    color = scene.pressed == state and look.ACCENT_PRESSED or look.ACCENT_HOVERED
  end
  look.plate(ctx, state.box, color, isFocused)
  drawCentred(state, text, look.ON_ACCENT)
end

---@param state tela.ui.State
local function drawControl(state)
  local isHeld = false
  for _, name in pairs(controls.touched) do
    isHeld = isHeld or name == state.control
  end
  ctx.globalAlpha = 0.7 * ctx.globalAlpha
  look.plate(ctx, state.box, isHeld and look.ACCENT or look.PLATE, false, state.box.width / 2)
  local isSymbol = utf8.len(checks.toText(state.text)) == 1
  drawCentred(
    state,
    state.text,
    isHeld and look.ON_ACCENT or look.TEXT,
    isSymbol and look.TITLE or nil
  )
end

---The pause menu gives a row a `detail`, for its right side.
---@param state tela.ui.State
local function drawRow(state)
  if state.menu.isCentred then
    return drawCentred(state, state.text, look.TEXT)
  end
  local box, middle = state.box, common.middle(state)
  local room = box.width - 2 * look.PADDING
  local textRoom = state.detail
      and math.max(room - look.widthOf(ctx, state.detail) - look.PADDING, room / 3)
    or room
  look.text(ctx, state.text, box.x + look.PADDING, middle, { room = textRoom })
  if state.detail then
    room = room - math.min(look.widthOf(ctx, state.text), textRoom) - look.PADDING
    local style =
      { align = "right", color = state.isAsking and look.FOCUS or look.DIM_TEXT, room = room }
    look.text(ctx, state.detail, box.x + box.width - look.PADDING, middle, style)
  end
end

function button.draw(state)
  if state.control then
    drawControl(state)
  elseif state.menu then
    drawRow(state)
  else
    drawButton(state, state.text, scene.focused == state)
  end
end

function button.act(state, action)
  if action == "accept" and state.onClick then
    state.onClick(state.widget)
  end
  return action == "accept"
end

-- Alert: its box is that of its button.

local alert = common.define("alert", { text = "text", onClose = "function" }, { text = "" })

function alert.draw(state)
  local lineHeight, frame = px(24), look.HEIGHT + px(60)
  look.dim(ctx, layer)
  local wanted = math.max(px(240), look.widthOf(ctx, state.text, look.LARGE) + px(52))
  local width = math.floor(math.min(wanted, px(420), layer.width - px(24)))
  local textBox = wrap(state.text, look.LARGE, lineHeight, width - px(48))
  textBox.align, textBox.height = "center", math.max(0, layer.height - frame - px(18))
  local isCut = textBox.pageCount > 1
  textBox.height = math.max(0, textBox.height - (isCut and lineHeight or 0))
  local shown = #textBox.lines + (isCut and 1 or 0)
  local height = shown * lineHeight + frame
  local x, y = (layer.width - width) // 2, (layer.height - height) // 2
  look.plate(
    ctx,
    { x = x, y = y, width = width, height = height },
    look.PANEL,
    false,
    look.PANEL_RADIUS
  )
  textBox:draw(ctx, x + (width - textBox.width) / 2, y + px(22))
  if isCut then
    look.text(
      ctx,
      "…",
      x + width / 2,
      y + px(10) + shown * lineHeight,
      { align = "center", font = look.LARGE }
    )
  end
  local half = math.max(px(44), math.ceil(look.widthOf(ctx, layer.words.ok) / 2) + look.PADDING)
  state.box = {
    x = x + width // 2 - half,
    y = y + height - look.HEIGHT - px(20),
    width = 2 * half,
    height = look.HEIGHT,
  }
  drawButton(state, layer.words.ok, true)
end

function alert.act(state, action)
  if action == "accept" or action == "cancel" then
    scene.remove(state)
    if state.onClose then
      state.onClose()
    end
  end
  return true
end
