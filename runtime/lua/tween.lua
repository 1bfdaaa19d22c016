-- tela.tween: moves number fields to their goals, on game time, before each frame's callbacks.

---@type table, tela.Support
local tela, support = ...
---@type tela.Checks
local checks = support.run("checks", support)
local jobs = support.jobs

---@param power number
local function powerOf(power)
  return function(t)
    return t ^ power
  end
end

---A ball that is dropped and bounces three times, seen backwards.
---@param t number
local function bounce(t)
  local height, edge = 1 / 8, 0
  while height < 1 and t * 2.75 > edge + 2 * height do
    edge, height = edge + 2 * height, height * 2
  end
  return height ^ 2 - (t * 2.75 - edge - height) ^ 2
end

-- Each starts slowly; "out" and "inOut" are made by turning it round.
---@type table<string, fun(t: number): number>
local CURVES = {
  Quad = powerOf(2),
  Cubic = powerOf(3),
  Quart = powerOf(4),
  Quint = powerOf(5),
  Bounce = bounce,
  Sine = function(t)
    return 1 - math.cos(t * math.pi / 2)
  end,
  Expo = function(t)
    return (2 ^ (10 * t) - 1) / 1023
  end,
  Circ = function(t)
    return 1 - math.sqrt(1 - t * t)
  end,
  Back = function(t)
    return t * t * (2.70158 * t - 1.70158)
  end,
  Elastic = function(t)
    return (2 ^ (10 * t) - 1) / 1023 * math.cos((1 - t) * 20 / 3 * math.pi)
  end,
}

---@type table<string, fun(t: number): number>
local easings = { linear = powerOf(1) }
for name, curve in pairs(CURVES) do
  easings["in" .. name] = curve
  easings["out" .. name] = function(t)
    return 1 - curve(1 - t)
  end
  easings["inOut" .. name] = function(t)
    return t < 0.5 and curve(2 * t) / 2 or 1 - curve(2 - 2 * t) / 2
  end
end
tela.easings = easings

---@type table<string, tela.Kind>
local OPTIONS = {
  duration = "size",
  delay = "size",
  easing = "any",
  clock = "any",
  loop = "boolean",
  yoyo = "boolean",
  onUpdate = "function",
  onComplete = "function",
}

---@class (private) tela.TweenState: tela.Job
---@field target any
---@field keys string[] In a fixed order.
---@field from number[]? Read when it starts.
---@field goals table<string, number> A key is removed when a later tween takes it over.
---@field start number
---@field ease fun(t: number): number
---@field options tela.TweenOptions
---@field position string Where the game made it.
---@field isPlain boolean The target takes any value.
---@field endsWithTarget boolean? It loops on an entity.

---@type table<table, tela.TweenState>
local states = setmetatable({}, { __mode = "k" })
---For each target and key, the tween that last started on it.
---@type table<any, table<string, tela.TweenState>>
local owners = setmetatable({}, { __mode = "k" })

---Ends the tween, and raises at the line that made it: no line of the game is running now.
---@param state tela.TweenState
---@param problem any
local function fail(state, problem)
  state.handle.active = false
  if type(problem) == "string" then
    local here = support.position()
    problem = state.position
      .. (problem:sub(1, #here) == here and problem:sub(#here + 1) or problem)
  end
  error(problem, 0)
end

---@param state tela.TweenState
local function begin(state)
  local owned = owners[state.target] or {}
  owners[state.target], state.from = owned, {}
  for i, key in ipairs(state.keys) do
    local from = state.target[key]
    if type(from) ~= "number" then
      local message =
        "TypeError: tela.tween: the target's %s must still be a number as it starts, not %s"
      fail(state, message:format(key, support.describe(from)))
    end
    state.from[i] = from
    local earlier = owned[key]
    if earlier then
      earlier.goals[key] = nil
      earlier.handle.active = earlier.handle.active and next(earlier.goals) ~= nil
    end
    owned[key] = state
  end
end

---@param target any
---@param key string
---@param value number
local function assign(target, key, value)
  target[key] = value
end

---A value that the target has refused is an error, unless the easing has overshot. Then the field
---holds at the end that was passed, or at the last value beyond it that it took.
---@param state tela.TweenState
---@param key string
---@param from number
---@param value number
---@param problem any
local function handleRefusal(state, key, from, value, problem)
  local target, goal = state.target, state.goals[key]
  local passed = (value - goal) * (goal - from) > 0 and goal
    or (value - from) * (goal - from) < 0 and from
  local isHeld = passed and ((target[key] or passed) - passed) * (value - passed) > 0
  if passed and not isHeld then
    isHeld, problem = pcall(assign, target, key, passed)
  end
  if not isHeld then
    fail(state, problem)
  end
end

---@param state tela.TweenState
---@param progress number From 0 to 1.
local function apply(state, progress)
  if not state.from then
    begin(state)
  end
  local share, target, keys = state.ease(progress), state.target, state.keys
  for i = 1, #keys do
    local key = keys[i]
    local from, goal = state.from[i], state.goals[key]
    if goal then -- the ends are exact, and stay integers
      local value = progress == 1 and goal or progress == 0 and from or from + (goal - from) * share
      if state.isPlain then
        target[key] = value
      else
        local isTaken, problem = pcall(assign, target, key, value)
        if not isTaken then
          handleRefusal(state, key, from, value, problem)
        end
      end
    end
  end
  if state.options.onUpdate then
    state.options.onUpdate(state.target)
  end
end

---@param state tela.TweenState
local function complete(state)
  state.handle.active = false
  apply(state, state.options.yoyo and 0 or 1)
  if state.options.onComplete then
    state.options.onComplete(state.target)
  end
end

---@param state tela.TweenState
---@param now number
local function advance(state, now)
  local options, elapsed = state.options, now - state.start
  if state.endsWithTarget and not state.target.alive then
    state.handle.active = false
    return
  elseif elapsed < -1e-6 then
    return
  end
  local legs, duration = options.yoyo and 2 or 1, options.duration or 300
  if duration == 0 or not options.loop and elapsed > legs * duration - 1e-6 then
    return complete(state)
  end
  local progress = math.max(elapsed, 0) / duration % legs
  apply(state, progress > 1 and 2 - progress or progress)
end

local Tween = { __name = "Tween" }
Tween.__index = Tween

function Tween:cancel()
  checks.colon("cancel", self, states).handle.active = false
end

function Tween:finish()
  local state = checks.colon("finish", self, states)
  if state.handle.active then
    complete(state)
  end
end

checks.guardFunctions(Tween)

---@param easing any
---@return fun(t: number): number
local function findEasing(easing)
  if type(easing) == "function" then
    return easing
  end
  local message = "TypeError: tela.tween has no easing %s%s"
  return easings[easing]
    or support.fail(message:format(support.describe(easing), support.suggest(easing, easings)))
end

---@param target any
---@param goals table<string, number>
---@param options any
function tela.tween(target, goals, options)
  if type(target) ~= "userdata" then
    checks.value("tela.tween: the target", target, "list")
  end
  checks.value("tela.tween: the goals", goals, "list")
  options = checks.options(
    "tela.tween",
    OPTIONS,
    type(options) == "number" and { duration = options } or options
  )

  local handle = setmetatable({ active = true }, Tween)
  local state = {
    handle = handle,
    target = target,
    keys = {},
    goals = {},
    options = {},
    advance = advance,
    position = support.position(),
    isPlain = getmetatable(target) == nil,
    endsWithTarget = options.loop and checks.classOf(target) == "Entity",
    ease = findEasing(options.easing or "outQuad"),
  }
  for key in pairs(OPTIONS) do
    state.options[key] = options[key]
  end
  for key, goal in pairs(goals) do
    checks.value("tela.tween: the goal for " .. tostring(key), goal, "number")
    checks.value("tela.tween: the target's " .. tostring(key), target[key], "number")
    state.keys[#state.keys + 1], state.goals[key] = key, goal
  end
  table.sort(state.keys, function(a, b)
    return tostring(a) < tostring(b)
  end)
  states[handle], state.clock = state, jobs.enrol("tela.tween", handle, options.clock)
  state.start = jobs.now(state.clock) + (options.delay or 0)
  jobs.add(state)
  return handle
end
