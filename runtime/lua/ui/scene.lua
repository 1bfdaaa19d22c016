-- A set of widgets: the game's, or the pause menu's. It keeps the list, lays it out and draws it.

---@type tela.Support, tela.ui.Layer, boolean
local support, layer, isPauseMenu = ...
---@type tela.Checks
local checks = support.run("checks", support)

local MOST_WIDGETS = 10000
local ROLES = { "hovered", "pressed", "focused", "opened" }

---@alias tela.ui.Box { x: number, y: number, width: number, height: number }

---A widget's fields as the game set them, and what tela adds.
---@class (private) tela.ui.State
---@field [string] any
---@field kind tela.ui.Kind
---@field widget table What the game holds.
---@field box tela.ui.Box In points.
---@field menu tela.ui.State? The menu that it is a row of.

---@class (private) tela.ui.Scene
---@field list tela.ui.State[] In the order of creation, without the rows of menus. `layOut` drops the removed.
---@field alerts tela.ui.State[] The first one shows.
---@field states table<table, tela.ui.State> By widget.
---@field hovered tela.ui.State?
---@field pressed tela.ui.State?
---@field focused tela.ui.State?
---@field opened tela.ui.State? The select whose list shows.
---@field caret tela.ui.Box? Of the text field that has the focus.
---@field changed boolean?
---@field showsAny boolean?
---@field showsText boolean? More than buttons for touch.
---@field follow fun()? Called before each look at `changed`.
---@field swallow fun(event: table): boolean See input.lua.
---@field input fun(event: table): boolean True if a widget keeps the event.
local scene = {
  list = {},
  alerts = {},
  states = setmetatable({}, { __mode = "k" }),
  layer = layer,
  ctx = layer.ctx,
}

---@type tela.ui.Look
local look = support.run("ui/look")
local common = support.run("ui/kind", scene, look, support)
scene.look, scene.common = look, common

local FILES = { label = "text", button = "text", alert = "text", textField = "text_field" }

---Each file adds its kinds when one of them is first needed.
---@type table<string, tela.ui.Kind>
local kinds = setmetatable(common.kinds, {
  __index = function(self, name)
    support.run("ui/" .. (FILES[name] or name), scene, look, common, support)
    return rawget(self, name)
  end,
})

---@param state tela.ui.State
---@return boolean
function scene.isShown(state)
  return state.visible
    and not state.isRemoved
    and (not state.isForTouch or support.controls.device == "touch")
end

---@param state tela.ui.State
---@return boolean
function scene.isUsable(state)
  return scene.isShown(state)
    and not state.disabled
    and state.kind.act ~= nil
    and (not state.menu or scene.isUsable(state.menu))
end

---@return tela.ui.State? field The text field that the keys type into.
function scene.typingInto()
  local focused = scene.focused
  return not scene.alerts[1] and focused and focused.kind.edit and focused or nil
end

---@param offset number From the near edge, or if it is negative, from the far one.
---@param size number
---@param whole number
local function position(offset, size, whole)
  return math.floor((offset < 0 and whole + offset - size or offset) + 0.5)
end

---@param state tela.ui.State
---@param nextY number Where it goes if it has no y.
local function place(state, nextY)
  local width, height = state.kind.measure(state)
  width = math.ceil(state.width or width)
  local atX, atY = state.x and state.x / layer.zoom, state.y and state.y / layer.zoom
  local x = position(atX or look.MARGIN, width, layer.width)
  if state.align == "center" or state.rows and not atX then
    x = math.floor((atX or layer.width / 2) - width / 2)
  end
  local y =
    position(atY or state.rows and (layer.height - height) / 2 or nextY, height, layer.height)
  state.box = { x = x, y = y, width = width, height = height }
end

---Widgets with no y stack down from the top, but a menu goes in the middle. The newest menu that
---shows has the focus if nothing else does.
function scene.layOut()
  scene.prune()
  local zoom = isPauseMenu and 1 or layer.zoom -- a canvas that has to be shrunk is not small
  look.apply(layer.theme, layer.width * zoom, layer.height * zoom, isPauseMenu)
  for _, role in ipairs(ROLES) do
    local state = scene[role] --[[@as tela.ui.State?]]
    scene[role] = state and scene.isUsable(state) and state or nil
  end
  local nextY = look.MARGIN
  ---@type tela.ui.State?
  local menu
  scene.showsAny, scene.showsText = #scene.alerts > 0, #scene.alerts > 0
  for _, state in ipairs(scene.list) do
    place(state, nextY)
    if scene.isShown(state) then
      scene.showsAny, scene.showsText = true, scene.showsText or not state.isForTouch
    end
    if state.rows then
      menu = scene.isUsable(state) and state or menu
    elseif not state.y and scene.isShown(state) then
      nextY = nextY + state.box.height + look.px(8)
    end
  end
  if menu and (not scene.focused or scene.focused == menu) then
    scene.focus(menu)
  end
  for _, state in ipairs(scene.list) do
    if state.rows then
      state.kind.placeRows(state)
    end
  end
  scene.changed = false
end

---@param state tela.ui.State
---@param draw fun(state: tela.ui.State)
function scene.drawOne(state, draw)
  scene.ctx:save()
  scene.ctx.globalAlpha = state.disabled and 0.45 or scene.ctx.globalAlpha
  draw(state)
  scene.ctx:restore()
end

function scene.draw()
  scene.caret = nil
  for _, state in ipairs(scene.list) do
    if scene.isShown(state) then
      scene.drawOne(state, state.kind.draw)
    end
  end
  if scene.opened then
    scene.drawOne(scene.opened, scene.opened.kind.drawList)
  end
  if scene.alerts[1] then
    scene.caret = nil
    scene.drawOne(scene.alerts[1], kinds.alert.draw)
  end
end

---@param state tela.ui.State? A menu passes the focus on to its selected row.
function scene.focus(state)
  state = state and state.rows and state.kind.selectedRow(state) or state
  if state ~= scene.focused then
    scene.focused, scene.changed = state, true
    if state and state.kind.onFocus then
      state.kind.onFocus(state)
    end
  end
  if state and state.menu then
    state.menu.selectedIndex = state.index
  end
end

---Takes out of the lists what has been removed, or has become a menu's row.
function scene.prune()
  for _, list in ipairs({ scene.list, scene.alerts }) do
    local count = 0
    for i = 1, #list do
      local state = list[i]
      list[i] = nil
      if not (state.menu or state.isRemoved) then
        count = count + 1
        list[count] = state
      end
    end
  end
  scene.changed = true
end

---@param state tela.ui.State
function scene.remove(state)
  state.visible, state.isRemoved, scene.changed = false, true, true
  if state.kind.name == "tela.ui.alert" then -- the next one takes the input at once
    scene.prune()
  end
end

---@type table, fun(state: tela.ui.State, key: string, value: any)
local Widget, assign = table.unpack(support.run("ui/widget", scene, checks))

---A widget that is in no list yet.
---@param name string
---@param options any
---@return tela.ui.State
function scene.make(name, options)
  local kind = kinds[name]
  options = checks.options(kind.name, kind.fields, options)
  local state = {
    kind = kind,
    visible = true,
    widget = setmetatable({}, Widget),
    box = { x = 0, y = 0, width = 0, height = 0 },
  }
  for key in pairs(kind.fields) do
    assign(state, key, options[key])
  end
  kind.settle(state)
  if kind.act then
    support.wantGamepads()
  end
  scene.states[state.widget] = state
  return state
end

---@param name string
---@param options any
---@return tela.ui.State
function scene.create(name, options)
  if #scene.list + #scene.alerts >= MOST_WIDGETS then
    scene.prune()
  end
  checks.limit(#scene.list + #scene.alerts + 1, MOST_WIDGETS, "widgets")
  local state = scene.make(name, options)
  table.insert(name == "alert" and scene.alerts or scene.list, state)
  scene.changed = true
  return state
end

---@param text any
---@param onClose function?
function scene.alert(text, onClose)
  checks.value("tela.ui.alert: the text", text, "text")
  local alert = scene.create("alert", { text = text, onClose = onClose })
  scene.opened, scene.pressed = nil, nil
  return alert.widget
end

local actions = support.run("ui/actions", scene, support)
scene.input = support.run("ui/input", scene, actions, support)
return scene
