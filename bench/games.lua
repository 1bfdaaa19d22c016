-- Times the games under random input, with every frame really drawn:
--   build/tela --headless bench/games.lua
local tela = require("tela")
local test = require("tela.test")

local FRAMES = 3000
local GAMES = dofile("../assets/games.lua")
local KEYS = { "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Space" }

---A whole process, from its start to its exit after one frame.
---@param name string
local function firstFrame(name)
  local times = {}
  for i = 1, 5 do
    local start = tela.clock()
    assert(os.execute("build/tela --headless --frames 1 --hashes /dev/null scripts/" .. name))
    times[i] = (tela.clock() - start) * 1000
  end
  table.sort(times)
  return times[3]
end

print("game        ms a frame   first frame, ms")
for _, name in ipairs(GAMES) do
  local game = test.load("scripts/" .. name)
  local start = tela.clock()
  for frame = 1, FRAMES do
    if frame % 10 == 0 and name ~= "arcade" then
      game:press(KEYS[math.random(#KEYS)])
      game:click(math.random(20, 280), math.random(150, 440))
    end
    game:step()
    game:pixel(0, 0)
  end
  print(
    ("%-10s %11.2f %17.0f"):format(name, (tela.clock() - start) * 1000 / FRAMES, firstFrame(name))
  )
end
