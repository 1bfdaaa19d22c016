-- tela.ui.select: one of some options, with a list that opens.

---@type tela.ui.Common, tela.ui.Look, tela.Support
local common, look, support = ...

local HEIGHT, PADDING = look.HEIGHT, look.PADDING
local ROW, ARROW = 28, 22
local change, drawField, captionWidth = common.change, common.drawField, common.captionWidth

local select = common.define(
  "select",
  { label = "text", options = "list", value = "any", onChange = "function" },
  {}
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

---@param state tela.ui.State
---@param index integer
local function within(state, index)
  return math.max(1, math.min(index, #state.options))
end

function select.settle(state, changed, before)
  state.options = state.options or {}
  state.highlighted = within(state, state.highlighted or 1)
  if chosenIndex(state) then
    return
  end
  local wanted = state.value
  state.value = state.options[1]
  if changed == "value" and wanted ~= nil then
    state.value = before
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
    state.value == nil and "" or tostring(state.value),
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

return select
