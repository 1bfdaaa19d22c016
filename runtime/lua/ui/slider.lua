-- tela.ui.slider: a number in a range, on steps.

---@type tela.ui.Common, tela.ui.Look
local common, look = ...

local HEIGHT, PADDING = look.HEIGHT, look.PADDING
local change, drawField, captionWidth = common.change, common.drawField, common.captionWidth

local slider = common.define("slider", {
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

return slider
