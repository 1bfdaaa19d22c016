-- A dark meadow with sunken paving. It is low in contrast, so that the crowd reads against it.
local paint = require("lib.paint")

local SIZE = 512
local TURF = "#223a3c"

---Draws something at a place and at its repeats, so that it runs on over the tile's edges.
---@param ctx tela.Context
---@param x number
---@param y number
---@param draw fun()
local function wrapped(ctx, x, y, draw)
  for dy = -SIZE, SIZE, SIZE do
    for dx = -SIZE, SIZE, SIZE do
      paint.at(ctx, { x = x + dx, y = y + dy }, draw)
    end
  end
end

---Spreads things evenly but not in rows: one somewhere in each square of a grid.
---@param ctx tela.Context
---@param across integer
---@param make fun(): fun() Chooses one thing, and returns what draws it.
local function scatter(ctx, across, make)
  for i = 0, across * across - 1 do
    local x, y = i % across + math.random(), i // across + math.random()
    wrapped(ctx, x * SIZE / across, y * SIZE / across, make())
  end
end

---@param radius number
---@param corners integer
---@return tela.Path2D
local function blob(radius, corners)
  local points = {}
  for i = 1, corners do
    local x, y = paint.turn(radius * paint.random(0.7, 1.15), 0, 2 * math.pi * i / corners)
    points[2 * i - 1], points[2 * i] = x, 0.72 * y
  end
  return paint.spline(points)
end

---@param fill string
---@return paint.Look
local function stone(fill)
  return {
    fill = fill,
    ink = "#1a2b31",
    line = 1.2,
    shade = "#141e3050",
    depth = 2.5,
    rim = "#8fb0b826",
    rimWidth = 1.2,
  }
end

---A ruined floor, whose slabs thin out towards its edge.
---@param ctx tela.Context
---@param x number
---@param y number
---@param radius number
local function paving(ctx, x, y, radius)
  for row = -4, 4 do
    for column = -4, 4 do
      local dx, dy = 29 * (column + row % 2 / 2), 21 * row
      if math.sqrt(dx * dx + 1.8 * dy * dy) < radius * paint.random(0.5, 1.15) then
        local slab =
          paint.spline(paint.warp("-12,-5 -8,-8 8,-8 12,-5 12,5 8,8 -8,8 -12,5", function(px, py)
            return px + paint.random(-1, 1), py + paint.random(-0.8, 0.8)
          end))
        local worn = stone(paint.mix("#2a4046", "#374a56", math.random()))
        local cracked = math.random() < 0.25
        local moss = paint.oval(paint.random(-22, 22), paint.random(-14, 14), 9, 5)
        wrapped(ctx, x + dx, y + dy, function()
          paint.shape(ctx, slab, worn, function()
            paint.fill(ctx, moss, "#2f5044")
          end)
          if cracked then
            paint.stroke(ctx, paint.curve("2,-8 -1,-3! 3,0! 1,4"), "#1e3037", 1)
          end
        end)
      end
    end
  end
end

---@param ctx tela.Context
---@return fun()
local function tuft(ctx)
  local grass = paint.spline("-4,0! -7,-6! -2,-3! -1,-10! 2,-3! 6,-7! 4,0!")
  local place = { scale = paint.random(0.5, 1.1), angle = paint.random(-0.2, 0.2) }
  local color = paint.mix("#1b3034", "#335648", math.random(0, 3) / 3)
  return function()
    paint.at(ctx, place, function()
      paint.fill(ctx, grass, color)
    end)
  end
end

---@param ctx tela.Context
return function(ctx)
  ctx.fillStyle = TURF
  ctx:fillRect(0, 0, SIZE, SIZE)
  for _, tint in ipairs({ "#1c3037", "#2a463f", "#263f3c" }) do
    scatter(ctx, 4, function()
      local patch = blob(paint.random(30, 74), 13)
      return function()
        paint.fill(ctx, patch, paint.alpha(tint, 0.5))
      end
    end)
  end
  scatter(ctx, 17, function()
    return tuft(ctx)
  end)
  scatter(ctx, 5, function()
    local pebble = blob(paint.random(2.5, 6), 6)
    return function()
      paint.shape(ctx, pebble, stone("#384c56"))
    end
  end)
  scatter(ctx, 4, function()
    local color = math.random() < 0.5 and "#56608a" or "#5d7a76"
    return function()
      for i, x in ipairs({ 0, 8, -5 }) do
        paint.fill(ctx, paint.star(x, 4 * i, 5, 3.2, 1.9, i), color)
        paint.fill(ctx, paint.oval(x, 4 * i, 0.9), TURF)
      end
    end
  end)
  paving(ctx, 120, 140, 105)
  paving(ctx, 390, 400, 80)
  paving(ctx, 410, 90, 34)
end
