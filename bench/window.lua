-- Times a whole frame in a window, with no cap on the rate:
--   xvfb-run -s "-screen 0 4300x2500x24" build/tela bench/window.lua -- WIDTH HEIGHT
local tela = require("tela")

local FRAMES = 300
local width, height = tonumber(arg[1]) or 1920, tonumber(arg[2]) or 1080
local ctx = tela
  .createWindow({ width = math.floor(width), height = math.floor(height), fps = 1000 })
  :getContext("2d")

local count, start = 0, 0
local function frame()
  local before = tela.clock()
  ctx.fillStyle = ("hsl(%d 60%% 50%%)"):format(count)
  ctx:fillRect(0, 0, width, height)
  count = count + 1
  start = count == 1 and before or start
  if count <= FRAMES then
    return tela.requestAnimationFrame(frame)
  end
  print(("%d x %d: %.2f ms a frame"):format(width, height, (before - start) * 1000 / FRAMES))
  tela.quit()
end
tela.requestAnimationFrame(frame)
