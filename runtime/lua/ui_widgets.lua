-- The kinds of widget: their fields, their look and what they do.

---@type tela.Support, tela.ui.Look
local support, look = ...

local HEIGHT, PADDING = look.HEIGHT, look.PADDING

---@alias tela.ui.Action "accept"|"cancel"|"left"|"right"|"up"|"down"

---@class (private) tela.ui.Kind
---@field name string
---@field fields table<string, tela.Kind>
---@field defaults table<string, any>
---@field settle fun(state: tela.ui.State, changed: string) Mends the fields after one has changed.
---@field measure fun(state: tela.ui.State, scene: tela.ui.Scene): number, number
---@field draw fun(state: tela.ui.State, scene: tela.ui.Scene)
---@field act? fun(state: tela.ui.State, scene: tela.ui.Scene, action: tela.ui.Action): boolean? True if it was used.
---@field drag? fun(state: tela.ui.State, x: number) Without this, a click is "accept".
---@field stepBy fun(state: tela.ui.State, count: number) Only sliders and selects have it.
---@field drawList fun(state: tela.ui.State, scene: tela.ui.Scene)
---@field optionAt fun(state: tela.ui.State, x: number, y: number): integer?

---@type table<string, tela.ui.Kind>
local kinds = {}

---@param name string
---@param fields table<string, tela.Kind>
---@param defaults table<string, any>
---@return table
local function define(name, fields, defaults)
  if name ~= "alert" then
    fields.x, fields.y, fields.width, fields.align =
      "number", "number", "size", { "left", "center" }
    fields.visible, fields.disabled = "boolean", "boolean"
  end
  defaults.visible, defaults.disabled = true, false
  local kind =
    { name = "tela.ui." .. name, fields = fields, defaults = defaults, settle = function() end }
  kinds[name] = kind
  return kind
end

---@param state tela.ui.State
---@param value any
local function change(state, value)
  if value ~= state.value then
    state.value = value
    if state.onChange then
      state.onChange(value, state.widget)
    end
  end
end

---Draws the plate and the caption of a slider or a select. Returns where the rest starts.
---@param state tela.ui.State
---@param scene tela.ui.Scene
local function drawField(state, scene)
  local ctx, box = scene.ctx, state.box
  look.plate(
    ctx,
    box,
    scene.hovered == state and look.PLATE_HOVERED or look.PLATE,
    scene.focused == state
  )
  if not state.label then
    return box.x + PADDING
  end
  look.text(ctx, state.label, box.x + PADDING, box.y + HEIGHT / 2, { color = look.DIM_TEXT })
  return box.x + 2 * PADDING + look.widthOf(ctx, state.label)
end

---@param state tela.ui.State
---@param scene tela.ui.Scene
local function captionWidth(state, scene)
  return state.label and look.widthOf(scene.ctx, state.label) + PADDING or 0
end

-- Label

local label = define("label", { text = "text" }, { text = "" })

function label.measure(state, scene)
  local width = 0
  scene.ctx.font = look.FONT
  state.lines =
    look.wrap(scene.ctx, tostring(state.text), (state.width or scene.width - 20) - 2 * PADDING)
  for _, line in ipairs(state.lines) do
    width = math.max(width, look.widthOf(scene.ctx, line))
  end
  return width + 2 * PADDING, 8 + 20 * #state.lines
end

function label.draw(state, scene)
  local box, isCentred = state.box, state.align == "center"
  if state.text ~= "" then
    look.pill(scene.ctx, box, "rgb(16 18 30 / 0.72)")
  end
  for i, line in ipairs(state.lines) do
    look.text(
      scene.ctx,
      line,
      box.x + (isCentred and box.width / 2 or PADDING),
      box.y + 20 * i - 6,
      { align = state.align }
    )
  end
end

-- Button

local button = define("button", { text = "text", onClick = "function" }, { text = "OK" })

function button.measure(state, scene)
  return math.max(64, look.widthOf(scene.ctx, state.text, look.BOLD) + 3 * PADDING), HEIGHT
end

function button.draw(state, scene)
  local box, color = state.box, look.ACCENT
  if scene.hovered == state then
    color = scene.pressed == state and look.ACCENT_PRESSED or look.ACCENT_HOVERED
  end
  look.plate(scene.ctx, box, color, scene.focused == state or state.kind == kinds.alert)
  local style = { align = "center", font = look.BOLD, room = box.width - PADDING }
  look.text(
    scene.ctx,
    state.kind == kinds.alert and "OK" or state.text,
    box.x + box.width / 2,
    box.y + HEIGHT / 2,
    style
  )
end

function button.act(state, _, action)
  if action == "accept" and state.onClick then
    state.onClick(state.widget)
  end
  return action == "accept"
end

-- Slider

local slider = define("slider", {
  label = "text",
  min = "number",
  max = "number",
  step = "size",
  value = "number",
  onChange = "function",
}, { min = 0, max = 100, step = 1 })

---The nearest value that the slider can take, without the noise of adding up steps.
---@param state tela.ui.State
---@param value number
local function snap(state, value)
  local range = math.max(state.max - state.min, 0)
  value = math.min(math.max(value - state.min, 0), range)
  if state.step > 0 then
    value = math.min((value / state.step + 0.5) // 1, (range / state.step + 1e-9) // 1) * state.step
  end
  value = tonumber(("%.12g"):format(state.min + value)) or state.min
  return math.tointeger(value) or value
end

function slider.settle(state)
  state.value = snap(state, state.value or (state.min + state.max) / 2)
end

---@param value number
local function readout(value)
  return ("%.5g"):format(value)
end

function slider.measure(state, scene)
  state.readoutWidth = 0
  for _, value in ipairs({
    state.min,
    state.max,
    state.max - (state.step > 0 and state.step or 0.12345),
  }) do
    state.readoutWidth =
      math.max(state.readoutWidth, look.widthOf(scene.ctx, readout(value), look.BOLD))
  end
  return captionWidth(state, scene) + 120 + state.readoutWidth + 3 * PADDING, HEIGHT
end

function slider.draw(state, scene)
  local ctx, box = scene.ctx, state.box
  local middle, right = box.y + HEIGHT / 2, box.x + box.width - PADDING
  state.trackStart = drawField(state, scene) + 6
  state.trackLength = math.max(right - state.readoutWidth - PADDING - 4 - state.trackStart, 1)
  local filled = state.max > state.min
      and (state.value - state.min) / (state.max - state.min) * state.trackLength
    or 0
  look.pill(
    ctx,
    { x = state.trackStart - 3, y = middle - 3, width = state.trackLength + 6, height = 6 },
    look.TRACK
  )
  look.pill(
    ctx,
    { x = state.trackStart - 3, y = middle - 3, width = filled + 6, height = 6 },
    look.ACCENT_HOVERED
  )
  ctx.fillStyle = look.TEXT
  ctx:beginPath()
  ctx:arc(state.trackStart + filled, middle, scene.pressed == state and 9 or 8, 0, 2 * math.pi)
  ctx:fill()
  look.text(ctx, readout(state.value), right, middle, { align = "right", font = look.BOLD })
end

function slider.drag(state, x)
  change(
    state,
    snap(state, state.min + (x - state.trackStart) / state.trackLength * (state.max - state.min))
  )
end

function slider.stepBy(state, count)
  local stride = state.step > 0 and state.step or (state.max - state.min) / 100
  change(state, snap(state, state.value + count * stride))
end

function slider.act(state, _, action)
  local direction = action == "right" and 1 or action == "left" and -1
  if direction then
    local stride = math.max(state.step, (state.max - state.min) / 100)
    change(state, snap(state, state.value + direction * stride))
  end
  return direction and true
end

-- Select

local ROW, ARROW = 28, 22

local select = define(
  "select",
  { label = "text", options = "list", value = "any", onChange = "function" },
  { options = {} }
)

---@param state tela.ui.State
---@return integer?
local function chosenIndex(state)
  for i, option in ipairs(state.options) do
    if option == state.value then
      return i
    end
  end
end

function select.settle(state, changed)
  if chosenIndex(state) then
    return
  end
  local wanted = state.value
  state.value = state.options[1]
  if changed == "value" and wanted ~= nil then
    support.fail(
      ("RangeError: tela.ui.select: %s is not one of its options"):format(support.describe(wanted))
    )
  end
end

function select.measure(state, scene)
  local widest = 0
  for _, option in ipairs(state.options) do
    widest = math.max(widest, look.widthOf(scene.ctx, tostring(option), look.BOLD))
  end
  return captionWidth(state, scene) + widest + ARROW + 2 * PADDING, HEIGHT
end

function select.draw(state, scene)
  local ctx, box = scene.ctx, state.box
  local middle, arrow = box.y + HEIGHT / 2, box.x + box.width - PADDING - 5
  local x = drawField(state, scene)
  look.text(
    ctx,
    tostring(state.value or ""),
    x,
    middle,
    { font = look.BOLD, room = arrow - 10 - x }
  )
  local tip = scene.opened == state and -2.5 or 2.5
  ctx.strokeStyle, ctx.lineWidth, ctx.lineCap, ctx.lineJoin = look.DIM_TEXT, 2, "round", "round"
  ctx:beginPath()
  ctx:moveTo(arrow - 4.5, middle - tip)
  ctx:lineTo(arrow, middle + tip)
  ctx:lineTo(arrow + 4.5, middle - tip)
  ctx:stroke()
end

-- The list opens on the side with more room, and scrolls to keep the highlighted row in sight.
function select.drawList(state, scene)
  local box, count = state.box, #state.options
  local below, above = scene.height - box.y - HEIGHT - 16, box.y - 16
  local opensDown = below >= count * ROW or below >= above
  local rows = math.min(count, math.max(1, math.floor((opensDown and below or above) / ROW)))
  local height = rows * ROW + 8
  local list = {
    x = box.x,
    y = opensDown and box.y + HEIGHT + 4 or box.y - 4 - height,
    width = box.width,
    height = height,
  }
  local first = math.max(
    math.min(state.first or 1, state.highlighted, count - rows + 1),
    state.highlighted - rows + 1,
    1
  )
  state.list, state.first, state.rows = list, first, rows
  look.plate(scene.ctx, list, look.PANEL)
  for i = first, math.min(first + rows - 1, count) do
    local row =
      { x = list.x + 4, y = list.y + 4 + (i - first) * ROW, width = list.width - 8, height = ROW }
    if i == state.highlighted then
      look.pill(scene.ctx, row, look.ACCENT)
    end
    local style =
      { font = state.options[i] == state.value and look.BOLD or nil, room = row.width - 16 }
    look.text(scene.ctx, tostring(state.options[i]), row.x + 8, row.y + ROW / 2, style)
  end
  if rows < count then
    local thumb = {
      x = list.x + list.width - 5,
      y = list.y + 4 + (first - 1) / count * rows * ROW,
      width = 3,
      height = rows / count * rows * ROW,
    }
    look.pill(scene.ctx, thumb, look.DIM_TEXT)
  end
end

function select.optionAt(state, x, y)
  local row = math.floor((y - state.list.y - 4) / ROW)
  if
    x >= state.list.x
    and x < state.list.x + state.list.width
    and row >= 0
    and row < state.rows
  then
    return state.first + row
  end
end

---@param state tela.ui.State
---@param index integer
local function within(state, index)
  return math.max(1, math.min(index, #state.options))
end

function select.stepBy(state, count)
  local index = chosenIndex(state)
  if index then
    change(state, state.options[(index - 1 + count // 1) % #state.options + 1])
  end
end

function select.act(state, scene, action)
  local index = chosenIndex(state) or 1
  if scene.opened ~= state then
    if action == "accept" and #state.options > 0 then
      scene.opened, state.highlighted = state, index
    elseif action == "left" or action == "right" then
      change(state, state.options[within(state, index + (action == "right" and 1 or -1))])
    else
      return false
    end
  elseif action == "up" or action == "down" then
    state.highlighted = within(state, state.highlighted + (action == "down" and 1 or -1))
  elseif action == "accept" or action == "cancel" then
    scene.opened = nil
    change(state, state.options[action == "accept" and within(state, state.highlighted) or index])
  end
  return true
end

-- Alert: its box is that of its button.

local alert = define("alert", { text = "text", onClose = "function" }, { text = "" })

function alert.draw(state, scene)
  local ctx, font, lineHeight = scene.ctx, "16px sans-serif", 24
  ctx.fillStyle = "rgb(8 10 20 / 0.55)"
  ctx:fillRect(0, 0, scene.width, scene.height)
  local width = math.floor(
    math.min(math.max(240, look.widthOf(ctx, state.text, font) + 50), 420, scene.width - 24)
  )
  local lines = look.wrap(ctx, tostring(state.text), width - 48)
  local shown = math.max(1, math.min(#lines, math.floor((scene.height - 110) / lineHeight)))
  local height = shown * lineHeight + HEIGHT + 60
  local panel = {
    x = (scene.width - width) // 2,
    y = (scene.height - height) // 2,
    width = width,
    height = height,
  }
  look.plate(ctx, panel, look.PANEL, false, 14)
  for i = 1, shown do
    local line = i == shown and shown < #lines and "…" or lines[i]
    look.text(
      ctx,
      line,
      panel.x + width / 2,
      panel.y + 10 + i * lineHeight,
      { align = "center", font = font }
    )
  end
  state.box = {
    x = panel.x + width // 2 - 44,
    y = panel.y + height - HEIGHT - 20,
    width = 88,
    height = HEIGHT,
  }
  button.draw(state, scene)
end

function alert.act(state, scene, action)
  if action == "accept" or action == "cancel" then
    scene.remove(state)
    if state.onClose then
      state.onClose()
    end
  end
  return true
end

return kinds
