-- What an entity costs in memory, on Linux: build/tela --headless bench/entity_memory.lua
-- Each kind is measured in a process of its own, where no freed memory lies about.
local tela = require("tela")

local COUNT, SIDE = 1000000, 30000
local image = tela.createCanvas(16, 16)
-- Made once, so that garbage is not measured.
local WAVE, ORBIT, WANDER = { y = 9 }, { rate = 0.001 }, { ease = 0.001 }

---@type { [1]: string, [2]: table, [3]: fun(entity: tela.Entity, first: tela.Entity)? }[]
-- stylua: ignore
local KINDS = {
  { "plain", {} },
  { "gravity, drag and spin", { ay = 0.1, drag = 0.01, spin = 0.1 } },
  { "scaled, shake", { scale = 2 }, function(e) e:shake(2) end },
  { "scaled, wave", { scale = 2 }, function(e) e:wave(WAVE) end },
  { "scaled, orbit", { scale = 2 }, function(e) e:orbit(ORBIT) end },
  { "scaled, wander", { scale = 2 }, function(e) e:wander(WANDER) end },
  { "scaled, chase, separate", { scale = 2 }, function(e, first) e:chase(first, 1):separate() end },
  { "the same, with drag and spin", { scale = 2, drag = 0.1, spin = 0.1 },
    function(e, first) e:chase(first, 1):separate() end },
  { "every field and motion at once", { scale = 2, drag = 0.1, spin = 0.1 },
    function(e, first)
      e:chase(first, 1):separate():shake(2):wave(WAVE)
      e:orbit(ORBIT):wander(WANDER)
    end },
}

local function residentBytes()
  local file <close> = assert(io.open("/proc/self/status"))
  return 1024 * tonumber(file:read("a"):match("VmRSS:%s*(%d+)"))
end

---Bytes for each of COUNT things: what Lua counts, and the rest.
---@param make fun(): any
local function measure(make)
  local before, heap = residentBytes(), collectgarbage("count")
  local made = make()
  local inLua = (collectgarbage("count") - heap) * 1024 / COUNT
  return inLua, (residentBytes() - before) / COUNT - inLua, made
end

local function strings()
  local list = {}
  for i = 1, COUNT do
    list[i] = ("x"):rep(119) -- takes 144 bytes, as a handle does
  end
  return list
end

local kind = KINDS[tonumber(arg[1])]
if not kind then
  for number = 1, #KINDS do
    assert(os.execute(("build/tela --headless bench/entity_memory.lua -- %d"):format(number)))
  end
  return
end

local _, rounding, kept = measure(strings) -- what Lua's allocator adds to a handle
local inLua, besides = measure(function()
  local world, fields, first = tela.createWorld({ width = SIDE, height = SIDE }), kind[2], nil
  fields.group, fields.image, fields.radius = "ball", image, 6
  for _ = 1, COUNT do
    fields.x, fields.y = math.random() * SIDE, math.random() * SIDE
    local entity = world:spawn(fields)
    first = first or entity
    if kind[3] then
      kind[3](entity, first)
    end
  end
  world:onCollision("ball", "wall", function() end)
  world:step()
  world:countCollisions("ball", "ball")
  return { world, kept }
end)
print(
  ("%-32s %3.0f bytes in C, %3.0f in Lua"):format(kind[1], besides - rounding, inLua + rounding)
)
