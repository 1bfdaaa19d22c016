-- Narrow lines, a mass of hairlines and thick rings, under gradients and the blends that need floats.
local tela = require("tela")
local ctx = tela.createWindow({ width = 240, height = 160 }):getContext("2d")
local BLENDS = { "source-over", "hue", "color", "soft-light", "color-burn", "luminosity" }

local function point()
  return tela.random(-20, 260), tela.random(-20, 180)
end

local function gradient(kind, x, y)
  local paint = kind == 0 and ctx:createLinearGradient(x, y, point())
    or kind == 1 and ctx:createRadialGradient(x - 9, y, 4, x, y, 90)
    or ctx:createConicGradient(1, x, y)
  for _ = 1, 3 do
    paint:addColorStop(math.random(), ("#%08x"):format(math.random(0, 0xffffffff)))
  end
  return paint
end

local function frame()
  ctx:reset()
  ctx.fillStyle = "#468"
  ctx:fillRect(0, 0, 240, 160)
  for _ = 1, 220 do
    ctx:moveTo(point())
    ctx:lineTo(point())
  end
  ctx:stroke()
  ctx:setLineDash({ 5, 2 })
  ctx:beginPath()
  ctx:ellipse(120, 80, tela.random(9, 150), 60, 1, 0, 7)
  ctx:stroke()
  ctx:setLineDash({})
  ctx:clearRect(tela.random(0, 200), 0.5, 20.5, 30)
  for i, blend in ipairs(BLENDS) do
    local x, y = point()
    ctx.globalCompositeOperation, ctx.strokeStyle = blend, gradient(i % 3, x, y)
    ctx.lineWidth = 8 * i
    ctx:beginPath()
    ctx:arc(x, y, 70, 0, 7)
    ctx:stroke()
    ctx.lineWidth = i / 2
    ctx:beginPath()
    ctx:moveTo(x, y)
    ctx:lineTo(point())
    ctx:stroke()
  end
  tela.requestAnimationFrame(frame)
end
tela.requestAnimationFrame(frame)
