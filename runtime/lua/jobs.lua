-- What moves on a little in each frame, before the frame's callbacks: tweens, waits and typing.

---@type table, tela.Support
local tela, support = ...
---@type tela.Checks
local checks = support.run("checks", support)
local now, setTimeout = support.now, tela.setTimeout

---@class (private) tela.Job
---@field handle table It is `active`; on a clock, it also has `cancel`.
---@field advance? fun(job: tela.Job, now: number) Once this is nil, the job is over.
---@field clock tela.Clock?

---A cutscene, as what it starts sees it.
---@class (private) tela.JobOwner
---@field clock tela.Clock?
---@field adopt fun(owner: tela.JobOwner, handle: table)

---@class (private) tela.Jobs
---@field owners table<thread, tela.JobOwner>
local jobs = { owners = setmetatable({}, { __mode = "k" }) }

local MOST_JOBS = 150000 -- so many tweens take about 0.1 s in every frame

---@type tela.Job[] In the order in which they were added.
local running = {}
local isScheduled = false
---@type table<tela.Clock, tela.Job[]>? Made by a frame's first `clock:clear()`, for its others.
local byClock

---@param job tela.Job
local function listByClock(job)
  if byClock and job.clock then
    byClock[job.clock] = byClock[job.clock] or {}
    table.insert(byClock[job.clock], job)
  end
end

---@param job tela.Job
local function isLive(job)
  return job.advance and job.handle.active
end

-- Jobs that are added meanwhile wait for the next frame.
local function step()
  byClock = nil
  local kept = 0
  for i = 1, #running do
    local job = running[i]
    if job.advance and job.handle.active then
      kept = kept + 1
      running[kept] = job
    end
  end
  table.move(running, #running + 1, 2 * #running - kept, kept + 1)
  isScheduled = kept > 0
  if isScheduled then
    setTimeout(step)
  end
  local gameTime = now()
  for i = 1, kept do
    local job = running[i]
    local clock = job and job.clock
    if job and isLive(job) and (not clock or clock.frames > 0) then
      job:advance(clock and clock.now or gameTime)
    end
  end
end

---@param job tela.Job
function jobs.add(job)
  checks.limit(#running + 1, MOST_JOBS, "tweens and cutscenes at once")
  running[#running + 1] = job
  listByClock(job)
  if not isScheduled then
    isScheduled = true
    setTimeout(step)
  end
end

---@param clock tela.Clock?
---@return number
function jobs.now(clock)
  return clock and clock.now or now()
end

---Gives a new tween or cutscene to the cutscene that is starting it, if any.
---@param name string Of the function that was called.
---@param handle table
---@param clock any Its option.
---@return tela.Clock? clock What it runs on.
function jobs.enrol(name, handle, clock)
  if clock ~= nil then
    checks.object(name .. ": clock", clock, "Clock")
  end
  local owner = jobs.owners[coroutine.running()]
  if owner then
    owner:adopt(handle)
  end
  return clock or owner and owner.clock
end

function support.hooks.clockCleared(clock)
  if not byClock then
    byClock = {}
    for _, job in ipairs(running) do
      listByClock(job)
    end
  end
  local cleared = byClock[clock] or {}
  byClock[clock] = nil
  for _, job in ipairs(cleared) do
    if isLive(job) then
      job.handle:cancel()
    end
  end
end

return jobs
