-- One scene for each drawing feature: call for call those of ../js/features.js.
local tela = require("tela")
local common = ...

local floor, cos, sin, TAU = math.floor, math.cos, math.sin, 2 * math.pi

local function newContext(width, height)
  return tela.createCanvas(width, height):getContext("2d")
end

local MAP_SIDE = 4096

-- Squares of 64 tiles in two colours. The web has no tile maps, so there it is a pixel for each tile.
local function newMap()
  local art = newContext(32, 16)
  for cell, colour in ipairs({ "#206020", "#c0b070" }) do
    art.fillStyle = colour
    art:fillRect(16 * (cell - 1), 0, 16, 16)
  end
  local one, two, rows = ("1"):rep(64), ("2"):rep(64), {}
  for row = 1, MAP_SIDE do
    rows[row] = ((row - 1) // 64 % 2 == 0 and one .. two or two .. one):rep(MAP_SIDE // 128)
  end
  local sheet = tela.createSpriteSheet(art.canvas, { columns = 2 })
  return tela.createTileMap({ sheet = sheet, rows = rows })
end

local function featureDrawers(ctx, p, image)
  local map
  local other, pattern = newContext(128, 128), ctx:createPattern(image, "repeat")
  local heart = tela.Path2D("M0-8a9 9 0 0 1 18 0q0 12-18 24Q-18 4-18-8A9 9 0 0 1 0-8z")
  local font = ('%dpx "DejaVu Sans"'):format(p.size)
  local large
  local function markLarge(o)
    if not large then
      large = newContext(4096, 2048)
      large:drawImage(image, 0, 0, 4096, 2048)
    end
    large.fillStyle = o.colour
    large:fillRect(o.x, o.y, 8, 8)
    return large.canvas
  end
  local function box(o)
    ctx:fillRect(o.x - o.r, o.y - o.r, 2 * o.r, 2 * o.r)
  end
  local function disc(o)
    ctx:beginPath()
    ctx:arc(o.x, o.y, o.r, 0, TAU)
  end
  local function panel(o)
    ctx:beginPath()
    ctx:roundRect(o.x - o.r, o.y - o.r, 2 * o.r, 2 * o.r, o.r / 4)
  end
  local backdrop = newContext(p.width, p.height)
  backdrop.fillStyle = "#203040"
  backdrop:fillRect(0, 0, p.width, p.height)
  backdrop:drawImage(image, 0, 0, p.width, p.height)
  local function place(o)
    ctx:translate(o.x, o.y)
    ctx:rotate(o.angle)
  end
  local function ramp(o, gradient)
    gradient:addColorStop(0, "white")
    gradient:addColorStop(0.4, o.colour)
    gradient:addColorStop(1, "rgba(0,0,80,0.5)")
    return gradient
  end
  local curve = {}
  for i = 0, 49999 do
    curve[i + 1] = { i / 140 * cos(i / 180), i / 140 * sin(i / 180) }
  end
  local knots = {}
  for i = 0, 1549 do
    knots[i + 1] = { i % 50 * 7 + 9 * sin(i // 50 / 5), i // 50 * 7 + 9 * cos(i % 50 / 7) }
  end
  local function scattered(o, i)
    return (i * i * 37 + floor(o.x)) % 10007 * p.width / 10007,
      (i * i * 61 + floor(o.y)) % 9973 * p.height / 9973
  end
  local function spiral(o)
    ctx:beginPath()
    for i = 1, #curve do
      local point = curve[i]
      ctx:lineTo(o.x + point[1], o.y + point[2])
    end
  end

  return {
    clips = function(o)
      ctx:save()
      disc(o)
      ctx:clip()
      ctx:drawImage(image, o.x - o.r, o.y - o.r, 2 * o.r, 2 * o.r)
      ctx:restore()
    end,
    ["clips-big"] = function(o)
      ctx:save()
      disc(o)
      ctx:clip()
      ctx:fillRect(0, 0, p.width, p.height)
      ctx:restore()
    end,
    ["clips-path"] = function(o)
      ctx:save()
      panel(o)
      ctx:clip()
      ctx:fillRect(0, 0, p.width, p.height)
      ctx:restore()
    end,
    ["clips-image"] = function(o)
      ctx:save()
      disc(o)
      ctx:clip()
      ctx:drawImage(backdrop.canvas, 0, 0)
      ctx:restore()
    end,
    ["clips-nested"] = function(o)
      ctx:save()
      disc(o)
      ctx:clip()
      panel({ x = o.x + 30, y = o.y, r = o.r })
      ctx:clip()
      box(o)
      ctx:restore()
    end,
    ["discs-big"] = function(o)
      disc(o)
      ctx:fill()
    end,
    ["rings-big"] = function(o)
      disc(o)
      ctx.lineWidth = o.r / 4
      ctx:stroke()
    end,
    ["rounded-big"] = function(o)
      panel(o)
      ctx:fill()
    end,
    ["lines-big"] = function(o)
      ctx:beginPath()
      ctx:moveTo(o.x, o.y)
      ctx:lineTo(p.width - o.x, p.height - o.y)
      ctx.lineWidth = o.r / 8
      ctx:stroke()
    end,
    ["turned-big"] = function(o)
      ctx:save()
      place(o)
      ctx:drawImage(backdrop.canvas, -o.r, -o.r, 2 * o.r, 2 * o.r)
      ctx:restore()
    end,
    fades = function()
      ctx.globalAlpha = 0.2
      ctx:fillRect(0, 0, p.width, p.height)
    end,
    ["clips-box"] = function(o)
      ctx:save()
      ctx:beginPath()
      ctx:rect(floor(o.x), floor(o.y), 40, 30)
      ctx:clip()
      disc(o)
      ctx:fill()
      ctx:restore()
    end,
    patterns = function(o)
      ctx.fillStyle = pattern
      box(o)
    end,
    ["patterns-turned"] = function(o)
      ctx:save()
      place(o)
      ctx.fillStyle = pattern
      ctx:fillRect(-o.r, -o.r, 2 * o.r, 2 * o.r)
      ctx:restore()
    end,
    linear = function(o)
      ctx.fillStyle = ramp(o, ctx:createLinearGradient(o.x - o.r, o.y - o.r, o.x + o.r, o.y))
      box(o)
    end,
    radial = function(o)
      ctx.fillStyle = ramp(o, ctx:createRadialGradient(o.x - 20, o.y, 5, o.x, o.y, o.r))
      box(o)
    end,
    conic = function(o)
      ctx.fillStyle = ramp(o, ctx:createConicGradient(o.angle, o.x, o.y))
      box(o)
    end,
    dashes = function(o)
      ctx:setLineDash({ 8, 5 })
      ctx.lineWidth = 2
      disc(o)
      ctx:stroke()
    end,
    hairlines = function(o)
      ctx:beginPath()
      ctx:moveTo(o.x, o.y)
      ctx:lineTo(o.x + o.r * cos(o.angle), o.y + o.r * sin(o.angle))
      ctx:stroke()
    end,
    frames = function(o)
      ctx.lineWidth = 2
      ctx:strokeRect(o.x, o.y, o.r, o.r)
    end,
    rounded = function(o)
      ctx:beginPath()
      ctx:roundRect(o.x, o.y, 2 * o.r, o.r, 8)
      ctx:fill()
    end,
    dots = function(o)
      disc(o)
      ctx:fill()
    end,
    ["turned-boxes"] = function(o)
      ctx:save()
      place(o)
      ctx:fillRect(-o.r, -o.r, 2 * o.r, o.r)
      ctx:restore()
    end,
    path2d = function(o)
      ctx:save()
      place(o)
      ctx:fill(heart)
      ctx:restore()
    end,
    ["huge-fill"] = function(o)
      spiral(o)
      ctx:fill()
    end,
    ["huge-stroke"] = function(o)
      spiral(o)
      ctx.lineWidth = 2
      ctx:stroke()
    end,
    scribble = function(o)
      ctx:beginPath()
      for i = 1, 500 do
        ctx:moveTo(scattered(o, 2 * i))
        ctx:lineTo(scattered(o, 2 * i + 1))
      end
      ctx:stroke()
    end,
    grid = function()
      ctx:beginPath()
      for at = 0.5, p.width, 10 do
        ctx:moveTo(at, 0)
        ctx:lineTo(at, p.height)
        ctx:moveTo(0, at)
        ctx:lineTo(p.width, at)
      end
      ctx:stroke()
    end,
    curves = function(o)
      ctx:beginPath()
      ctx:moveTo(o.x, o.y)
      ctx:quadraticCurveTo(o.y, o.x / 2, p.width - o.x, p.height - o.y)
      ctx:stroke()
    end,
    mesh = function(o)
      ctx:beginPath()
      for i = 51, #knots do
        local x, y, above, beside =
          o.x / 2, o.y / 2, knots[i - 50], knots[i % 50 == 1 and i + 1 or i - 1]
        ctx:moveTo(x + knots[i][1], y + knots[i][2])
        ctx:lineTo(x + above[1], y + above[2])
        ctx:moveTo(x + knots[i][1], y + knots[i][2])
        ctx:lineTo(x + beside[1], y + beside[2])
      end
      ctx:stroke()
    end,
    confetti = function(o)
      ctx:beginPath()
      for i = 1, 100000 do
        local x, y = scattered(o, i)
        ctx:rect(x, y, 2, 2)
      end
      ctx:fill()
    end,
    blur = function(o)
      ctx.filter = "blur(6px)"
      ctx:drawImage(image, o.x, o.y, 2 * o.r, 2 * o.r)
    end,
    ["blur-big"] = function(o)
      ctx.filter = "blur(20px)"
      box(o)
    end,
    recolor = function(o)
      ctx.filter = "hue-rotate(90deg) contrast(1.5)"
      ctx:drawImage(image, o.x, o.y, 2 * o.r, 2 * o.r)
    end,
    shadows = function(o)
      ctx.shadowColor = "black"
      ctx.shadowOffsetX = 4
      ctx.shadowBlur = 6
      ctx:drawImage(image, o.x, o.y)
    end,
    ["shadows-hard"] = function(o)
      ctx.shadowColor = "black"
      ctx.shadowOffsetY = 4
      disc(o)
      ctx:fill()
    end,
    ["shadows-big"] = function(o)
      ctx.shadowColor = o.colour
      ctx.shadowBlur = 80
      box(o)
    end,
    ["text-stroked"] = function(o)
      ctx.font = font
      ctx:strokeText(o.label, o.x, o.y)
    end,
    ["text-turned"] = function(o)
      ctx:save()
      place(o)
      ctx.font = font
      ctx:fillText(o.label, 0, 0)
      ctx:restore()
    end,
    ["text-big"] = function(o)
      ctx.font = font
      ctx:fillText(o.label, o.x - 400, o.y)
    end,
    shrink = function(o)
      ctx.imageSmoothingQuality = "high"
      ctx:drawImage(image, o.x, o.y, o.r, o.r)
    end,
    canvases = function(o)
      other:clearRect(0, 0, 128, 128)
      other.fillStyle = o.colour
      other:fillRect(o.r / 2, 9, 70, 90)
      ctx:drawImage(other.canvas, o.x, o.y)
    end,
    ["canvases-tiny"] = function(o)
      local tiny = newContext(16, 16)
      tiny.fillStyle = o.colour
      tiny:fillRect(2, 2, 12, 12)
      ctx:drawImage(tiny.canvas, o.x, o.y)
    end,
    ["canvas-self"] = function(o)
      disc(o)
      ctx:fill()
      ctx:drawImage(ctx.canvas, 3, 2)
    end,
    ["large-marked"] = function(o)
      ctx:drawImage(markLarge(o), 0, 0)
      markLarge({ x = o.y, y = o.x, colour = o.colour })
    end,
    ["large-strips"] = function(o)
      local canvas, y = markLarge(o), floor(o.y)
      large:drawImage(canvas, 0, y, p.width, p.size, 1, y, p.width, p.size)
      ctx:drawImage(canvas, 0, y, p.width, p.size, 0, y, p.width, p.size)
    end,
    ["large-shrunk"] = function(o)
      ctx.imageSmoothingQuality = "high"
      ctx:drawImage(markLarge(o), 0, 0, 512, 256)
    end,
    ["large-pattern"] = function(o)
      ctx.fillStyle = ctx:createPattern(markLarge(o), "repeat")
      disc(o)
      ctx:fill()
    end,
    ["read-pixels"] = function(o)
      box(o)
      ctx:getImageData(floor(o.x), floor(o.y), 1, 1)
    end,
    ["read-all"] = function(o)
      box(o)
      ctx:putImageData(ctx:getImageData(0, 0, p.width, p.height), 1, 0)
    end,
    ["map-fitted"] = function(o)
      map = map or newMap()
      map:set(floor(o.x) % MAP_SIDE + 1, floor(o.y) % MAP_SIDE + 1, 2)
      ctx:setTransform(p.height / map.height, 0, 0, p.height / map.height, 0, 0)
      map:draw(ctx)
    end,
    composite = function(o)
      ctx.globalCompositeOperation = p.operation
      disc(o)
      ctx:fill()
    end,
  }
end

return function(ctx, p, rand, images)
  local draw = featureDrawers(ctx, p, images[1])[p.feature]
  local list = common.movers(rand, p.count, p.width, p.height, function(o, i)
    o.r = rand(0.5, 1) * p.size
    o.angle = rand(0, TAU)
    o.colour = ("rgb(%d,%d,%d)"):format(
      floor(rand(40, 256)),
      floor(rand(40, 256)),
      floor(rand(40, 256))
    )
    o.label = "Level " .. i
  end)
  return function()
    common.move(list, p.width, p.height)
    ctx.fillStyle = "#607080"
    ctx:fillRect(0, 0, p.width, p.height)
    ctx:save()
    for i = 1, #list do
      local o = list[i]
      o.angle = o.angle + 0.01
      ctx.fillStyle = o.colour
      ctx.strokeStyle = o.colour
      draw(o)
    end
    ctx:restore()
  end
end
