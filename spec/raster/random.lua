-- Random drawings. The caller seeds math.random.
local tela = require("tela")

local random = {}

function random.between(low, high)
  return low + math.random() * (high - low)
end

function random.pick(list)
  return list[math.random(#list)]
end

function random.color(alpha)
  return ("#%06x%02x"):format(math.random(0, 0xffffff), alpha or math.random(0, 255))
end

-- A canvas of noise. `alpha_at(x, y)` gives its alpha, which is otherwise random too.
function random.canvas(width, height, alpha_at)
  local ctx = tela.createCanvas(width, height):getContext("2d")
  local image = tela.ImageData(width, height)
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local bits = math.random(0, 0xffffffff)
      image:setPixel(
        x,
        y,
        bits & 255,
        bits >> 8 & 255,
        bits >> 16 & 255,
        alpha_at and alpha_at(x, y) or bits >> 24
      )
    end
  end
  ctx:putImageData(image, 0, 0)
  return ctx.canvas
end

-- Alpha for a canvas with clear, opaque and translucent patches.
function random.patches(x, y)
  return ({ 0, 255, 255, 100 })[(x // 37 + y // 35) % 4 + 1]
end

local function paint(ctx, image, x, y)
  local kind = math.random(8)
  if kind > 4 then
    return random.color(kind > 6 and 255 or nil)
  elseif kind == 4 then
    return ctx:createPattern(image, random.pick({ "repeat", "repeat-x", "no-repeat" }))
  end
  local gradient = kind == 1 and ctx:createLinearGradient(x, y, x + 50, y + 20)
    or kind == 2 and ctx:createRadialGradient(x, y, 3, x + random.pick({ 0, 9, 70 }), y, 40)
    or ctx:createConicGradient(1, x, y)
  for _ = 1, math.random(2, 9) do
    gradient:addColorStop(math.random(), random.color())
  end
  return gradient
end

local function restyle(ctx, image, x, y)
  ctx.fillStyle = paint(ctx, image, x, y)
  ctx.strokeStyle = ctx.fillStyle
  ctx.globalAlpha = random.pick({ 1, 1, 0.7 })
  ctx.lineWidth = random.between(0.3, 9)
  ctx.lineJoin = random.pick({ "miter", "round", "bevel" })
  ctx:setLineDash(random.pick({ {}, {}, { 7, 3 } }))
  ctx.imageSmoothingEnabled = math.random(3) > 1
  ctx.imageSmoothingQuality = random.pick({ "low", "high" })
  if math.random(12) == 1 then
    ctx.shadowColor, ctx.shadowBlur, ctx.shadowOffsetX = random.color(), math.random(0, 9), 4.5
  end
  if math.random(12) == 1 then
    ctx.filter = random.pick({ "blur(2px)", "sepia(0.5)", "drop-shadow(3px 3px 1px red)" })
  end
end

-- Draws one thing, of any shape and paint, and leaves the state as it was.
function random.draw(ctx, image, operation)
  local x, y = random.between(-20, ctx.canvas.width), random.between(-20, ctx.canvas.height)
  local size = random.between(1, 150)
  if math.random(3) == 1 then
    x, y, size = x // 1, y // 1, size // 1
  end
  ctx:save()
  if operation or math.random(5) == 1 then -- some operations erase all that the clip allows
    ctx:beginPath()
    ctx:arc(x + 10, y + 10, 45, 0, 7)
    ctx:clip()
  end
  ctx.globalCompositeOperation = operation or "source-over"
  restyle(ctx, image, x, y)
  ctx:translate(x, y)
  ctx:rotate(random.pick({ 0, 0, 0, math.pi, math.pi / 2, math.random() }))
  ctx:beginPath()
  local kind = math.random(7)
  if kind == 1 then
    ctx:drawImage(image, 0, 0)
  elseif kind == 2 then
    ctx:drawImage(image, 0, 0, size, size)
  elseif kind == 3 then
    ctx:fillRect(0, 0, size, size / 2)
  elseif kind == 4 then
    ctx:arc(0, 0, size / 2, 0, 7)
  elseif kind == 5 then
    ctx:moveTo(0, 0)
    ctx:lineTo(size, size % 50)
  else
    ctx:moveTo(0, 0)
    ctx:bezierCurveTo(size, -size, size, size, -9, 30)
    ctx:lineTo(size, 5)
  end
  if kind == 5 or math.random(2) == 1 then
    ctx:stroke()
  else
    ctx:fill(random.pick({ "nonzero", "evenodd" }))
  end
  ctx:restore()
end

return random
