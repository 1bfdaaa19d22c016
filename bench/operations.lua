-- Times what is not drawing. From the executable, and from the library:
--   build/tela --headless bench/operations.lua
--   LUA_CPATH='build/?.so' lua5.4 bench/operations.lua
local tela = require("tela")
local test = require("tela.test")

---Prints the median of some runs.
---@param name string
---@param runs integer
---@param action fun()
local function measure(name, runs, action)
  local times = {}
  for i = 1, runs do
    local start = tela.clock()
    action()
    times[i] = (tela.clock() - start) * 1000
  end
  table.sort(times)
  print(("%-44s %9.3f ms"):format(name, times[(runs + 1) // 2]))
end

---@param width integer
---@param height integer
local function picture(width, height)
  local ctx = tela.createCanvas(width, height):getContext("2d")
  for i = 1, width * height // 20000 do
    ctx.fillStyle = ("hsl(%d 70%% 50%% / 0.8)"):format(i * 47 % 360)
    ctx:beginPath()
    ctx:arc(i * 7919 % width, i * 104729 % height, 20 + i % 60, 0, 2 * math.pi)
    ctx:fill()
  end
  return ctx.canvas
end

local path = os.tmpname()
for _, size in ipairs({ { 64, 64 }, { 1280, 720 }, { 6900, 5230 } }) do
  local canvas, label = picture(size[1], size[2]), (" a PNG of %d x %d"):format(size[1], size[2])
  measure("save" .. label, 5, function()
    canvas:saveAs(path)
  end)
  measure("load" .. label, 5, function()
    test.load("bench/scenes/tela/idle.lua").tela.loadImage(path) -- a fresh game has no cache
  end)
end
os.remove(path)

measure("tela.test: load an empty game", 200, function()
  test.load("bench/scenes/tela/idle.lua")
end)
measure("tela.test: load flappy", 20, function()
  test.load("scripts/flappy")
end)
local flappy = test.load("scripts/flappy")
measure("tela.test: 1,000 steps of flappy", 5, function()
  flappy:step(1000)
end)
