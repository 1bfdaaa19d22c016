-- tela.ui.menu: a panel of rows, which are texts to choose from or other widgets. It scrolls if they
-- do not fit.

---@type tela.ui.Scene, tela.ui.Look, tela.ui.Common, tela.Support
local scene, look, common, support = ...
local ctx, px, layer = scene.ctx, look.px, scene.layer

local MOST_ITEMS = 10000

local menu = common.define("menu", {
  title = "text",
  items = "list",
  selectedIndex = "size",
  onSelect = "function",
  onChange = "function",
  onCancel = "function",
}, { selectedIndex = 1 })

---@param state tela.ui.State
---@return string? message
local function faultInItems(state)
  local seen, i = {}, 0
  for _ in pairs(state.items) do -- ipairs would stop at a nil, and lose the rest
    i = i + 1
    local item = state.items[i]
    local row = scene.states[item]
    if i > MOST_ITEMS then
      return ("RangeError: %%s can have at most %d items"):format(MOST_ITEMS)
    elseif not row and type(item) ~= "string" and type(item) ~= "number" then
      return ("TypeError: %%s: item %d must be a text or a widget, not %s"):format(
        i,
        support.describe(item)
      )
    elseif row and (row.rows or not row.kind.measure or row.control) then
      return ("TypeError: %%s: item %d is a widget that cannot be a row"):format(i)
    elseif row and (seen[row] or row.menu and row.menu ~= state and not row.menu.isRemoved) then
      return ("InvalidStateError: %%s: item %d is in a menu already"):format(i)
    end
    seen[row or seen] = true
  end
end

---@param state tela.ui.State
local function takeItems(state)
  for _, row in ipairs(state.rows or {}) do
    row.menu, row.isRemoved = nil, true
  end
  local rows, hasWidgets = {}, false
  for i, item in ipairs(state.items) do
    local row = scene.states[item]
    if row then
      hasWidgets = true
    else
      row = scene.make("button", { text = item })
      row.onClick = function()
        return state.onSelect and state.onSelect(item, i)
      end
    end
    rows[i], row.menu, row.index, row.isRemoved = row, state, i, false
  end
  if hasWidgets then
    scene.prune()
  end
  state.rows, state.scroll, state.overflow = rows, state.scroll or 0, 0
end

function menu.settle(state, changed, before)
  state.items = state.items or {}
  local hadFocus = scene.focused ~= nil and (scene.focused.menu or scene.focused) == state
  if not changed or changed == "items" then
    local fault = faultInItems(state)
    if fault then
      common.refuse(state, changed, before, fault)
    end
    takeItems(state)
  end
  state.selectedIndex = math.max(1, math.floor(math.min(state.selectedIndex, #state.rows)))
  if (hadFocus or not changed or changed == "visible") and scene.isUsable(state) then
    scene.focus(state)
  end
end

function menu.selectedRow(state)
  for offset = 0, #state.rows - 1 do
    local row = state.rows[(state.selectedIndex - 1 + offset) % #state.rows + 1]
    if scene.isUsable(row) then
      return row
    end
  end
end

---@param state tela.ui.State
---@return number
local function headHeight(state)
  return state.title and look.TITLE_HEIGHT + px(8) or px(8)
end

---@param state tela.ui.State
local function lineUpCaptions(state)
  local column = 0
  for _, row in ipairs(state.rows) do
    row.column = nil
    column = math.max(column, row.kind.drag and common.captionWidth(row) or 0)
  end
  state.isCentred = true
  for _, row in ipairs(state.rows) do
    row.column = row.kind.drag and column or nil
    state.isCentred = state.isCentred and row.text ~= nil and not row.detail
  end
end

function menu.measure(state)
  lineUpCaptions(state)
  local inset = px(8)
  local widest = layer.width - 2 * px(6)
  local width = math.max(
    px(state.leastWidth or 160),
    look.widthOf(ctx, state.title, look.TITLE) + 4 * look.PADDING
  )
  for _, row in ipairs(state.rows) do
    row.room = (state.width or widest) - 2 * inset
    width = math.max(width, scene.isShown(row) and row.kind.measure(row) + 2 * inset or 0)
  end
  state.length = 0
  for _, row in ipairs(state.rows) do
    row.top, row.tall = state.length, row.kind.act and look.ROW or select(2, row.kind.measure(row))
    state.length = state.length + (scene.isShown(row) and row.tall or 0)
  end
  local tallest = layer.height - px(6) - (state.y and math.abs(state.y) / layer.zoom or px(6))
  local frame = headHeight(state) + inset
  local shown = math.min(state.length, math.max(math.floor(tallest) - frame, look.ROW))
  return math.min(width, widest), frame + shown
end

function menu.placeRows(state)
  local box, inset, head = state.box, px(8), headHeight(state)
  local view = { x = box.x + inset, y = box.y + head, width = box.width - 2 * inset }
  view.height = box.height - head - inset
  local row = state.rows[state.selectedIndex]
  if row and state.revealed ~= row then
    local peek = look.ROW // 2 -- of the next row, to show that there is more
    state.scroll =
      math.min(math.max(state.scroll, row.top + row.tall + peek - view.height), row.top - peek)
  end
  state.view, state.revealed, state.overflow = view, row, math.max(state.length - view.height, 0)
  state.scroll = math.max(0, math.min(state.scroll, state.overflow))
  for _, each in ipairs(state.rows) do
    local y = view.y + each.top - math.floor(state.scroll)
    each.box = { x = view.x, y = y, width = view.width, height = each.tall }
  end
end

---@param state tela.ui.State
local function drawRows(state)
  local view = state.view
  ctx:beginPath()
  ctx:rect(view.x, view.y, view.width, view.height)
  ctx:clip()
  for _, row in ipairs(state.rows) do
    local box = row.box
    if scene.isShown(row) and box.y + box.height > view.y and box.y < view.y + view.height then
      if scene.focused == row then
        look.highlight(ctx, box)
      end
      scene.drawOne(row, row.kind.draw)
    end
  end
end

function menu.draw(state)
  local box, view = state.box, state.view
  if state.dimsGame then
    look.dim(ctx, layer)
  end
  look.plate(ctx, box, look.PANEL, false, look.PANEL_RADIUS)
  if state.title then
    local style = { align = "center", font = look.TITLE, room = view.width }
    look.text(
      ctx,
      state.title,
      box.x + box.width // 2,
      box.y + px(5) + look.TITLE_HEIGHT / 2,
      style
    )
  end
  if state.overflow > 0 then
    local share = view.height / state.length
    local thumb =
      { x = box.x + box.width - px(6), y = view.y + state.scroll * share, width = px(3) }
    thumb.height = view.height * share
    look.pill(ctx, thumb, look.DIM_TEXT)
  end
  drawRows(state)
end

-- Its rows act for it.
function menu.act() end
