-- tela.startCutscene and tela.wait: a function that runs as a coroutine, over many frames.

---@type table, tela.Support
local tela, support = ...
---@type tela.Checks
local checks = support.run("checks", support)
local jobs, gameTime = support.jobs, support.now
local listen, unlisten = tela.addEventListener, tela.removeEventListener

---A cutscene's job is its present wait, so that it comes after a tween that it has just started.
---@class (private) tela.Wait: tela.Job
---@field scene tela.CutsceneState
---@field things table What it waits for, from table.pack.
---@field start number On its clock.
---@field pressed table<string, true> The controls that have been pressed since.

---@class (private) tela.CutsceneState: tela.JobOwner
---@field handle table
---@field thread thread
---@field wait tela.Wait
---@field children table[] The tweens and cutscenes that it has started.
---@field pruneAt integer

---@type table<table, tela.CutsceneState>
local states = setmetatable({}, { __mode = "k" })

---A script that has cancelled itself, as by clearing its clock, may go on to start the next level.
---@param scene tela.CutsceneState
---@param handle table
local function adopt(scene, handle)
  if not scene.handle.active then
    return
  end
  if #scene.children >= scene.pruneAt then
    local active = {}
    for _, child in ipairs(scene.children) do
      active[#active + 1] = child.active and child or nil
    end
    scene.children, scene.pruneAt = active, 2 * #active + 8
  end
  scene.children[#scene.children + 1] = handle
end

---The waits for a control, and the game time at which each began. They share one listener, since
---adding or removing a listener copies the list of them.
---@type table<tela.Wait, number>
local listening = {}
local listeningCount = 0

-- A press counts from the next frame on, so the one that started the cutscene does not.
---@param event table
local function onControl(event)
  for wait, since in pairs(listening) do
    if not event.isRepeat and gameTime() > since and not (wait.clock and wait.clock.paused) then
      wait.pressed[event.control] = true
    end
  end
end

---@param wait tela.Wait
local function listenForControls(wait)
  if listeningCount == 0 then
    listen("control", onControl)
  end
  listening[wait], listeningCount = gameTime(), listeningCount + 1
end

---@param wait tela.Wait
local function endWait(wait)
  wait.advance = nil
  if listening[wait] then
    listening[wait], listeningCount = nil, listeningCount - 1
    if listeningCount == 0 then
      unlisten("control", onControl)
    end
  end
end

---Ends a cancelled cutscene that is not running.
---@param scene tela.CutsceneState
local function close(scene)
  endWait(scene.wait)
  for _, child in ipairs(scene.children) do
    child:cancel()
  end
  local succeeded, problem = coroutine.close(scene.thread)
  if not succeeded then
    error(problem, 0)
  end
end

---@param wait tela.Wait
---@param thing any
---@param now number
---@return any
local function isOver(wait, thing, now)
  local kind = type(thing)
  if kind == "number" then
    return now - wait.start > thing - 1e-6
  elseif kind == "string" then
    return wait.pressed[thing]
  elseif kind == "function" then
    return thing()
  elseif kind == "userdata" then
    return thing.ended or thing.paused and thing.currentTime == 0
  end
  return not thing.active
end

local resume

---@param wait tela.Wait
---@param now number
local function advance(wait, now)
  local things = wait.things
  for i = 1, things.n do
    if isOver(wait, things[i], now) then
      return wait.handle.active and resume(wait.scene, things[i])
    end
  end
  return things.n == 0 and resume(wait.scene)
end

---@param scene tela.CutsceneState
---@param things table
---@return tela.Wait
local function beginWait(scene, things)
  local clock = scene.clock
  ---@type tela.Wait
  local wait = {
    scene = scene,
    things = things,
    handle = scene.handle,
    clock = clock,
    start = jobs.now(clock),
    advance = advance,
    pressed = {},
  }
  jobs.add(wait)
  endWait(scene.wait)
  scene.wait = wait
  return wait
end

---@param scene tela.CutsceneState
---@param ... any What `wait` returns.
function resume(scene, ...)
  local last = scene.wait -- stays a job meanwhile, so that clearing its clock finds it
  local hasRun, succeeded, problem = coroutine.resume(scene.thread, ...)
  if coroutine.status(scene.thread) == "dead" then
    local wasCancelled = not scene.handle.active
    scene.handle.active = false
    endWait(scene.wait)
    if not (hasRun and succeeded) then
      error(hasRun and problem or succeeded, 0)
    end
    return wasCancelled and close(scene)
  elseif not scene.handle.active then
    close(scene)
  elseif scene.wait == last then -- it called coroutine.yield
    beginWait(scene, { n = 0 })
  end
end

local Cutscene = { __name = "Cutscene" }
Cutscene.__index = Cutscene

function Cutscene:cancel()
  local scene = checks.colon("cancel", self, states)
  local wasActive = self.active
  self.active = false
  if wasActive and coroutine.status(scene.thread) == "suspended" then
    close(scene)
  end
end

checks.guardFunctions(Cutscene)

local SOUNDS = { Sound = true, Music = true, Voice = true }

---@param thing any
local function checkThing(thing)
  local kind = type(thing)
  if kind == "number" then
    checks.value("tela.wait: a time", thing, "size")
  elseif kind == "string" then
    support.controls.find("tela.wait", thing)
  elseif
    kind ~= "function"
    and not (kind == "table" and type(thing.active) == "boolean")
    and not SOUNDS[checks.classOf(thing)]
  then
    local message = "TypeError: tela.wait takes milliseconds, a control's name, a function, "
      .. "a sound, a tween, a cutscene or a text box, not "
    support.fail(message .. support.describe(thing))
  end
end

local cutscenes = {}

---@param ... any
---@return any
function cutscenes.wait(...)
  local scene = jobs.owners[coroutine.running()] --[[@as tela.CutsceneState?]]
  if not scene or not coroutine.isyieldable() then
    support.fail(
      "InvalidStateError: tela.wait works only in a function that tela.startCutscene runs, "
        .. "and not in a callback"
    )
  end
  ---@cast scene -nil
  local things, hasControl = table.pack(...), false
  for i = 1, things.n do
    checkThing(things[i])
    hasControl = hasControl or type(things[i]) == "string"
  end
  local wait = beginWait(scene, things)
  if hasControl then
    listenForControls(wait)
  end
  return coroutine.yield()
end

---@param script function
---@param options any
---@return table
function cutscenes.startCutscene(script, options)
  checks.value("tela.startCutscene: the script", script, "function")
  options = checks.options("tela.startCutscene", { clock = "any" }, options)
  local handle = setmetatable({ active = true }, Cutscene)
  local scene = { handle = handle, wait = {}, children = {}, pruneAt = 8, adopt = adopt }
  scene.thread = coroutine.create(function()
    return xpcall(script, support.addTraceback)
  end)
  states[handle], jobs.owners[scene.thread] = scene, scene
  scene.clock = jobs.enrol("tela.startCutscene", handle, options.clock)
  beginWait(scene, { n = 0 })
  resume(scene)
  return handle
end

checks.guardFunctions(cutscenes)
return cutscenes
