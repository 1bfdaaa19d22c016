-- The drawing scenes for tela: call for call those of ../js/canvas.js.
-- Each sets itself up and returns the function that draws frame 1, 2, ...
local tela = require("tela")
local common = ...

local move, objects, floor = common.move, common.objects, math.floor
local TAU = 2 * math.pi
local scenes = {}

local function css(r, g, b, tenths)
  return tenths and ("rgba(%d,%d,%d,0.%d)"):format(r, g, b, tenths)
    or ("rgb(%d,%d,%d)"):format(r, g, b)
end

local function cover(ctx, p, colour)
  ctx.fillStyle = colour or "#102030"
  ctx:fillRect(0, 0, p.width, p.height)
end

function scenes.sprites(ctx, p, rand, images)
  local list = objects.sprites(p, rand, images)
  return function()
    move(list, p.width - p.size, p.height - p.size)
    cover(ctx, p)
    for i = 1, #list do
      local o = list[i]
      ctx:drawImage(o.image, o.x, o.y)
    end
  end
end

function scenes.sheet(ctx, p, rand, images)
  local sheet = images[1]
  local sw, sh = p.size, sheet.height
  local dw, dh = sw / 2.5, sh / 2.5
  local list = objects.sheet(p, rand, dw, dh)
  return function(frame)
    move(list, p.width - dw, p.height - dh)
    ctx:clearRect(0, 0, p.width, p.height)
    for i = 1, #list do
      local o = list[i]
      ctx:drawImage(sheet, (o.cell + frame) % 6 * sw, 0, sw, sh, o.x, o.y, dw, dh)
    end
  end
end

function scenes.rotated(ctx, p, rand, images)
  local list = objects.rotated(p, rand, images)
  return function(frame)
    move(list, p.width, p.height)
    ctx:clearRect(0, 0, p.width, p.height)
    for i = 1, #list do
      local o = list[i]
      ctx:save()
      ctx:translate(o.x, o.y)
      ctx:rotate(o.angle + o.spin * frame)
      ctx:drawImage(o.image, -o.size / 2, -o.size / 2, o.size, o.size)
      ctx:restore()
    end
  end
end

function scenes.parallax(ctx, p, rand, images)
  local width = floor(images[1].width * p.height / images[1].height)
  local layers = objects.layers(rand, images, width)
  return function(frame)
    ctx:clearRect(0, 0, p.width, p.height)
    for _, layer in ipairs(layers) do
      local x = -floor((layer.start + layer.speed * frame) % width)
      ctx:drawImage(layer.image, x, 0, width, p.height)
      ctx:drawImage(layer.image, x + width, 0, width, p.height)
    end
  end
end

function scenes.balls(ctx, p, rand)
  local list = objects.circles(p, rand, css, 1)
  return function()
    move(list, p.width, p.height)
    cover(ctx, p, "rgba(0,0,0,0.25)")
    for i = 1, #list do
      local o = list[i]
      ctx:beginPath()
      ctx.fillStyle = o.colour
      ctx:arc(o.x, o.y, o.radius, 0, TAU)
      ctx:fill()
    end
  end
end

function scenes.rects(ctx, p, rand)
  local list, palette = objects.rects(p, rand, css)
  return function(frame)
    move(list, p.width, p.height)
    cover(ctx, p)
    for i = 1, #list do
      local o = list[i]
      ctx.fillStyle = palette[(i + frame) % 251 + 1]
      ctx:fillRect(o.x, o.y, o.w, o.h)
    end
  end
end

function scenes.strokes(ctx, p, rand)
  local list = objects.strokes(p, rand, css)
  return function()
    move(list, p.width, p.height)
    cover(ctx, p)
    for i = 1, #list do
      local o = list[i]
      local x, y, q = o.x, o.y, o.points
      ctx.strokeStyle = o.colour
      ctx.lineWidth = o.width
      ctx:beginPath()
      ctx:moveTo(x, y)
      if o.curved then
        for k = 1, 12, 6 do
          ctx:bezierCurveTo(
            x + q[k],
            y + q[k + 1],
            x + q[k + 2],
            y + q[k + 3],
            x + q[k + 4],
            y + q[k + 5]
          )
        end
      else
        for k = 1, 12, 2 do
          ctx:lineTo(x + q[k], y + q[k + 1])
        end
      end
      ctx:stroke()
    end
  end
end

function scenes.polygons(ctx, p, rand)
  local list = objects.stars(p, rand, css)
  return function()
    move(list, p.width, p.height)
    cover(ctx, p)
    for i = 1, #list do
      local o = list[i]
      local x, y, q, radius = o.x, o.y, o.points, o.radius
      if o.paint == "flat" then
        ctx.fillStyle = o.colour
      else
        local gradient = o.paint == "linear"
            and ctx:createLinearGradient(x - radius, y, x + radius, y)
          or ctx:createRadialGradient(x, y, 0, x, y, radius)
        gradient:addColorStop(0, o.colour)
        gradient:addColorStop(1, o.second)
        ctx.fillStyle = gradient
      end
      ctx:beginPath()
      ctx:moveTo(x + q[1], y + q[2])
      for k = 3, #q, 2 do
        ctx:lineTo(x + q[k], y + q[k + 1])
      end
      ctx:closePath()
      ctx:fill()
    end
  end
end

function scenes.text(ctx, p, rand)
  tela.loadFont(p.sans, "DejaVu Sans")
  tela.loadFont(p.cjk, "WenQuanYi Micro Hei")
  local list = objects.labels(p, rand, css, function(size, cjk)
    return ('%dpx "%s"'):format(size, cjk and "WenQuanYi Micro Hei" or "DejaVu Sans")
  end)
  return function(frame)
    move(list, p.width, p.height)
    cover(ctx, p)
    local font
    for i = 1, #list do
      local o = list[i]
      if o.font ~= font then
        font = o.font
        ctx.font = font
      end
      ctx.fillStyle = o.colour
      ctx:fillText(o.label .. (o.score + 7 * frame), o.x, o.y)
    end
  end
end

function scenes.glow(ctx, p, rand)
  local list = objects.circles(p, rand, css, 1.5)
  return function()
    move(list, p.width, p.height)
    cover(ctx, p)
    ctx:save()
    ctx.globalCompositeOperation = "lighter"
    ctx.shadowBlur = p.size
    for i = 1, #list do
      local o = list[i]
      ctx.shadowColor = o.colour
      ctx.fillStyle = o.colour
      ctx:beginPath()
      ctx:arc(o.x, o.y, o.radius, 0, TAU)
      ctx:fill()
    end
    ctx:restore()
  end
end

function scenes.tiles(ctx, p, rand, images)
  local atlas, size = images[1], p.size
  local map, columns = objects.tiles(p, rand)
  ctx.imageSmoothingEnabled = false
  return function(frame)
    cover(ctx, p)
    for row = 0, #map - 1 do
      local line = map[row + 1]
      for column = 0, columns - 1 do
        local tile = line[(column + frame) % 256 + 1]
        ctx:drawImage(
          atlas,
          tile % 8 * size,
          tile // 8 * size,
          size,
          size,
          column * size,
          row * size,
          size,
          size
        )
      end
    end
  end
end

function scenes.pixels(ctx, p, rand, images)
  local list = common.movers(rand, 8, p.width - p.size, p.height - p.size)
  return function()
    move(list, p.width - p.size, p.height - p.size)
    cover(ctx, p)
    for _, o in ipairs(list) do
      ctx:drawImage(images[1], floor(o.x), floor(o.y))
    end
    local pixels = ctx:getImageData(0, 0, p.width, p.height)
    local data = pixels.data
    for i = 0, #data - 1, 4 do
      local grey = (77 * data[i] + 150 * data[i + 1] + 29 * data[i + 2]) >> 8
      data[i] = 255 - grey
      data[i + 1] = grey
      data[i + 2] = grey >> 1
    end
    ctx:putImageData(pixels, 0, 0)
  end
end

function scenes.swarm(ctx, p, rand, images)
  local world = tela.createWorld({ width = p.width, height = p.height })
  for _, o in ipairs(objects.swarm(p, rand)) do
    world:spawn({
      group = "swarm",
      image = images[1],
      edges = "bounce",
      x = o.x + p.size / 2,
      y = o.y + p.size / 2,
      vx = o.vx,
      vy = o.vy,
      width = p.size,
      height = p.size,
    })
  end
  return function()
    world:step()
    cover(ctx, p)
    world:draw(ctx)
  end
end

return scenes
