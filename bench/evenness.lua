-- How even frames are: build/tela --headless bench/evenness.lua
local tela = require("tela")
local test = require("tela.test")

local WARM_UP, FRAMES = 200, 1500

---@param name string
---@param frame fun(number: integer)
local function measure(name, frame)
  local times = {}
  for number = 1, WARM_UP + FRAMES do
    local start = tela.clock()
    frame(number)
    times[math.max(number - WARM_UP, 1)] = (tela.clock() - start) * 1000
  end
  table.sort(times)
  local median, slow = times[FRAMES // 2], times[FRAMES * 99 // 100]
  print(
    ("%-34s median %6.2f ms   99th percentile %6.2f ms   ratio %.2f   worst %6.2f ms"):format(
      name,
      median,
      slow,
      slow / median,
      times[FRAMES]
    )
  )
end

---A game that keeps some objects, and makes others anew in each frame.
---@param kept integer
---@param made integer
---@param fate "replace"|"drop" Whether a new object takes the place of a kept one.
local function garbage(kept, made, fate)
  local ctx = tela.createCanvas(1280, 720):getContext("2d")
  local objects = {}
  for i = 1, kept do
    objects[i] = { x = i % 1280, y = i % 720, name = "object " .. i }
  end
  local game = test.load("bench/scenes/tela/idle.lua")
  measure(("%d kept, %s %d a frame"):format(kept, fate, made), function(number)
    ctx:clearRect(0, 0, 1280, 720)
    for i = 1, made do
      local index = (number * made + i) % kept + 1
      local old = objects[index]
      local new = { x = (old.x + 1) % 1280, y = old.y, name = old.name, trail = { old.x, old.y } }
      if fate == "replace" then
        objects[index] = new
      end
      if i % 10 == 0 then
        ctx.fillStyle = ("rgb(%d, %d, 90)"):format(number % 256, i % 256)
        ctx:fillRect(old.x, old.y, 4, 4)
      end
    end
    ctx:getImageData(0, 0, 1, 1)
    game:step() -- the end of a frame, where tela collects
  end)
  print(("%34s %.0f MB in Lua"):format("", collectgarbage("count") / 1024))
end

garbage(5000, 2000, "replace")
garbage(20000, 10000, "replace")
garbage(200000, 5000, "replace")
garbage(200000, 5000, "drop")
collectgarbage()

local swarm = test.load("scripts/swarm")
swarm:press("Space")
measure("swarm, played", function(number)
  local keys = { "ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp" }
  swarm:hold(keys[number // 120 % 4 + 1], 1)
  swarm:press("Space")
  swarm:pixel(0, 0)
end)
