-- tela.ui.select: one of some options, with a list that opens.

---@type tela.ui.Scene, tela.ui.Look, tela.ui.Common, tela.Support
local scene, look, common, support = ...
---@type tela.Checks
local checks = support.run("checks", support)
local ctx, px, change = scene.ctx, look.px, common.change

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
  if (changed or "value") == "value" and wanted ~= nil then
    local message = "RangeError: %s: " .. support.describe(wanted) .. " is not one of its options"
    common.refuse(state, changed, before, message)
  end
end

function select.measure(state)
  local widest = 0
  for _, option in ipairs(state.options) do
    widest = math.max(widest, look.widthOf(ctx, checks.toText(option), look.BOLD))
  end
  return common.captionWidth(state) + widest + px(22) + 2 * look.PADDING, look.HEIGHT
end

function select.draw(state)
  local middle, arrow = common.middle(state), state.box.x + state.box.width - look.PADDING - px(5)
  local left, right = common.drawField(state), arrow - px(10)
  local style = { font = look.BOLD, room = right - left, align = state.menu and "right" }
  local text = state.value == nil and "" or checks.toText(state.value)
  look.text(ctx, text, state.menu and right or left, middle, style)
  local half = px(9) / 2
  local tip = (scene.opened == state and -1 or 1) * px(5) / 2
  look.line(
    ctx,
    look.DIM_TEXT,
    { { arrow - half, middle - tip }, { arrow, middle + tip }, { arrow + half, middle - tip } }
  )
end

-- The list opens on the side with more room, and scrolls to keep the highlighted row in sight.
function select.drawList(state)
  local box, count, row, gap = state.box, #state.options, px(28), px(4)
  local below, above = scene.layer.height - box.y - box.height - 4 * gap, box.y - 4 * gap
  local opensDown = below >= count * row or below >= above
  local shown = math.min(count, math.max(1, math.floor((opensDown and below or above) / row)))
  local height = shown * row + 2 * gap
  local y = opensDown and box.y + box.height + gap or box.y - gap - height
  local first = math.max(
    math.min(state.first or 1, state.highlighted, count - shown + 1),
    state.highlighted - shown + 1,
    1
  )
  state.listTop, state.first, state.shown = y + gap, first, shown
  look.plate(ctx, { x = box.x, y = y, width = box.width, height = height }, look.PANEL)
  for i = first, math.min(first + shown - 1, count) do
    local area = {
      x = box.x + gap,
      y = y + gap + (i - first) * row,
      width = box.width - 2 * gap,
      height = row,
    }
    local style =
      { font = state.options[i] == state.value and look.BOLD or nil, room = area.width - 4 * gap }
    if i == state.highlighted then
      look.pill(ctx, area, look.ACCENT)
      style.color = look.ON_ACCENT
    end
    look.text(ctx, checks.toText(state.options[i]), area.x + 2 * gap, area.y + row / 2, style)
  end
  if shown < count then
    local thumb = {
      x = box.x + box.width - px(5),
      y = y + gap + (first - 1) / count * shown * row,
      width = px(3),
      height = shown / count * shown * row,
    }
    look.pill(ctx, thumb, look.DIM_TEXT)
  end
end

function select.optionAt(state, x, y)
  local box, row = state.box, math.floor((y - state.listTop) / px(28))
  if x >= box.x and x < box.x + box.width and row >= 0 and row < state.shown then
    return state.first + row
  end
end

function select.stepBy(state, count)
  local index = chosenIndex(state)
  if index then
    change(state, state.options[(index - 1 + count // 1) % #state.options + 1])
  end
end

function select.act(state, action)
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
