-- Times the entity core as games use it: build/tela --headless bench/entities.lua
local tela = require("tela")

local ROUNDS = 15
local ROOM = 921.6 -- square pixels for each entity

---@param low number
---@param high number
local function random(low, high)
  return low + (high - low) * math.random()
end

local circle = { group = "ball", edges = "bounce" } -- used again, so that garbage is not measured

---@param world tela.World
local function spawnCircle(world)
  circle.x, circle.y = random(0, world.width), random(0, world.height)
  circle.vx, circle.vy, circle.radius = random(-2, 2), random(-2, 2), random(4, 8)
  return world:spawn(circle)
end

---@param count integer
local function circles(count)
  local side = math.sqrt(count * ROOM)
  local world = tela.createWorld({ width = side, height = side })
  for _ = 1, count do
    spawnCircle(world)
  end
  return world
end

---Prints and returns the mean milliseconds of a frame in the best round.
---@param name string
---@param frames integer In a round.
---@param frame function
local function time(name, frames, frame)
  collectgarbage()
  local best = math.huge
  for _ = 1, ROUNDS do
    local start = tela.clock()
    for _ = 1, frames do
      frame()
    end
    best = math.min(best, (tela.clock() - start) * 1000 / frames)
  end
  print(("%-58s %9.4f ms"):format(name, best))
  return best
end

---@param count integer
local function timeCounting(count)
  local world = circles(count)
  return time(("%d circles: step and count pairs"):format(count), 100000 // count + 1, function()
    world:step()
    world:countCollisions("ball", "ball")
  end)
end

---@param count integer
---@param method "onCollision"|"whileTouching"
local function timeHandler(count, method)
  local world, deepest = circles(count), 0
  world[method](world, "ball", "ball", function(_, _, contact)
    deepest = math.max(deepest, contact.depth)
  end)
  return time(("%d circles: step with %s"):format(count, method), 50000 // count + 1, function()
    world:step()
  end)
end

local function timeTurnover()
  local world, oldest = circles(10000), 0
  local ring = world:list()
  world:onCollision("ball", "ball", function() end)
  time("10000 circles: the same, 1000 spawned and destroyed a step", 10, function()
    for _ = 1, 1000 do
      oldest = oldest % #ring + 1
      ring[oldest]:destroy()
      ring[oldest] = spawnCircle(world)
    end
    world:step()
  end)
end

local function timeHorde()
  local ctx = tela.createCanvas(1280, 720):getContext("2d")
  local art = tela.createCanvas(64, 16)
  art:getContext("2d"):fillRect(2, 2, 60, 12)
  local sheet = tela.createSpriteSheet(art, { columns = 4 })
  local world = tela.createWorld({ width = 3000, height = 3000 })
  local player = world:spawn({ group = "player", x = 1500, y = 1500, radius = 12 })
  for _ = 1, 20000 do
    local x, y = random(0, 3000), random(0, 3000)
    world
      :spawn({ group = "enemy", x = x, y = y, radius = 6, sprite = sheet, scale = 1 })
      :chase(player, random(1, 2))
      :separate()
  end
  world:whileTouching("player", "enemy", function() end)
  for _ = 1, 600 do
    world:step()
  end
  ctx:translate(640 - player.x, 360 - player.y)
  time("20000 chasers in a crowd: step and draw", 2, function()
    world:step()
    world:draw(ctx)
    ctx:getImageData(0, 0, 1, 1)
  end)
end

---Bytes that the process holds, where the system says.
local function residentBytes()
  local file <close> = io.open("/proc/self/status")
  return file and 1024 * tonumber(file:read("a"):match("VmRSS:%s*(%d+)"))
end

-- Comes first, while no freed memory is lying about to be used again.
local function measureMillion()
  local count, before, heap = 1000000, residentBytes(), collectgarbage("count")
  local world = circles(count)
  world:onCollision("ball", "wall", function() end)
  time(("%d circles: step and count pairs"):format(count), 1, function()
    world:step()
    world:countCollisions("ball", "ball")
  end)
  if before then
    local inLua = (collectgarbage("count") - heap) * 1024 / count
    local inAll = (residentBytes() - before) / count
    print(("bytes an entity: %.0f in Lua, %.0f besides"):format(inLua, inAll - inLua))
  end
end

measureMillion()
timeCounting(1000)
local counting = timeCounting(10000)
counting = timeCounting(100000) / counting
timeHandler(10000, "whileTouching")
local handling = timeHandler(10000, "onCollision")
timeTurnover()
handling = timeHandler(100000, "onCollision") / handling
print(("10000 to 100000: counting grows %.1f times, onCollision %.1f"):format(counting, handling))
timeHorde()
