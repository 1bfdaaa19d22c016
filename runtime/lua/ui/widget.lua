-- What a game holds of a widget: its fields and methods. Returns its metatable, and the function
-- that sets a field.

---@type tela.ui.Scene, tela.Checks
local scene, checks = ...
local states = scene.states

local methods = {}

function methods:remove()
  scene.remove(checks.colon("remove", self, states))
end

function methods:focus()
  local state = checks.colon("focus", self, states)
  if scene.isUsable(state) then
    scene.focus(state)
  end
end

---@param count any
function methods:stepBy(count)
  local state = checks.colon("stepBy", self, states)
  checks.value("stepBy: the count", count, "number")
  state.kind.stepBy(state, count)
end

function methods:getBoundingClientRect()
  local state = checks.colon("getBoundingClientRect", self, states)
  if state.kind.measure then
    scene.layer.layOut()
  else -- an alert is placed as it is drawn
    scene.layer.refresh()
  end
  local box, ratio = state.box, scene.layer.ratio
  local x, y, width, height = box.x * ratio, box.y * ratio, box.width * ratio, box.height * ratio
  return {
    x = x,
    y = y,
    width = width,
    height = height,
    left = x,
    top = y,
    right = x + width,
    bottom = y + height,
  }
end

checks.guardFunctions(methods)

---@param state tela.ui.State
---@param key string
---@param value any
local function assign(state, key, value)
  if value == nil then
    value = state.kind.defaults[key]
  end
  state[key] = value
end

local Widget = { __name = "Widget" }

function Widget:__index(key)
  local state = states[self]
  if state.kind.fields[key] then
    return state[key]
  end
  return (key ~= "stepBy" or state.kind.stepBy) and methods[key] or nil
end

function Widget:__newindex(key, value)
  local state = states[self]
  checks.field(state.kind.name, state.kind.fields, key, value)
  local before = state[key]
  if before ~= value or type(value) == "table" then
    assign(state, key, value)
    scene.changed = true
    state.kind.settle(state, key, before)
  end
end

return { Widget, assign }
