-- Cartoon marks around the dog. Each function returns something for a pose to draw.
local paint = require("lib.paint")
local palette = require("dog.palette")

local effects = {}

---@alias dog.Effect fun(ctx: tela.Context)

local GOLD = paint.vary(palette.fur, { fill = palette.gold, line = 4, depth = 6, rimWidth = 2 })
local DUST = { fill = "#f6ead8", ink = "#b79a8c", line = 3, shade = "#b78a8c55", depth = 8 }
local WATER = paint.vary(palette.cloth, { fill = "#b5e8ff", line = 3.5, depth = 5 })
local CLOUD = paint.spline([[
  -34,12 -42,-2 -28,-14! -22,-30 -4,-33 6,-24! 22,-28 32,-12! 42,-2 36,12 18,14! 2,18 -14,13!]])

---@param ... dog.Effect
---@return dog.Effect
function effects.all(...)
  local list = { ... }
  return function(ctx)
    for _, effect in ipairs(list) do
      effect(ctx)
    end
  end
end

---A puff that swells, drifts and breaks up as `age` goes from 0 to 1.
---@param x number
---@param drift number
---@param age number
---@return dog.Effect
function effects.dust(x, drift, age)
  local size = 0.25 + 0.75 * math.sin(math.pi * age ^ 0.7)
  return function(ctx)
    paint.at(ctx, { x = x + drift * age, y = -12 - 30 * age, scale = size }, function()
      paint.shape(ctx, CLOUD, DUST)
      paint.shape(ctx, paint.oval(drift > 0 and 50 or -50, -22 - 20 * age, 8), DUST)
    end)
  end
end

---Tapered lines of rushing air.
---@param starts string Where each begins.
---@param dx number
---@param dy number
---@return dog.Effect
function effects.streaks(starts, dx, dy)
  local points = paint.points(starts)
  return function(ctx)
    for i = 1, #points, 2 do
      local x, y = points[i], points[i + 1]
      paint.fill(ctx, paint.tube({ { x, y, 4.5 }, { x + dx, y + dy, 1 } }), palette.wind)
    end
  end
end

---Three arcs that trail something spinning clockwise.
---@param x number
---@param y number
---@param radius number
---@param angle number
---@return dog.Effect
function effects.whirl(x, y, radius, angle)
  return function(ctx)
    for arc = 1, 3 do
      local joints = {}
      for i = 0, 7 do
        local dx, dy = paint.turn(radius, 0, angle + arc * 2 * math.pi / 3 + i * 0.19)
        joints[i + 1] = { x + dx, y + dy, 1 + i }
      end
      paint.fill(ctx, paint.tube(joints), palette.wind)
    end
  end
end

---Stars that circle a point.
---@param x number
---@param y number
---@param angle number
---@return dog.Effect
function effects.stars(x, y, angle)
  return function(ctx)
    paint.at(ctx, { x = x, y = y, angle = -0.1 }, function()
      paint.stroke(ctx, paint.oval(0, 0, 104, 24), paint.alpha("#ffc21f", 0.8), 4)
      for i = 1, 3 do
        local dx, dy = paint.turn(1, 0, angle + i * 2 * math.pi / 3)
        local size = 22 + 6 * dy
        paint.shape(ctx, paint.star(104 * dx, 24 * dy, 5, size, size / 2, dx), GOLD)
      end
    end)
  end
end

---The flash of a blow.
---@param x number
---@param y number
---@param size number
---@return dog.Effect
function effects.impact(x, y, size)
  local burst = paint.spline([[
    0,-70! 13,-27! 50,-52! 31,-9! 66,4! 29,15! 44,56! 6,31! -12,68! -16,27! -58,38! -30,2!
    -62,-26! -19,-22!]])
  return function(ctx)
    paint.at(ctx, { x = x, y = y, scale = size }, function()
      paint.shape(ctx, burst, { fill = "#ff5a45", ink = palette.ink, line = 4 / size })
      ctx:scale(0.72, 0.72)
      paint.fill(ctx, burst, palette.gold)
      ctx:scale(0.55, 0.55)
      paint.fill(ctx, burst, "#ffffff")
    end)
  end
end

---A fan of three shapes flying out from a point.
---@param path tela.Path2D Drawn as if flying to the right.
---@param look paint.Look
---@return fun(x: number, y: number, distance: number, angle: number): dog.Effect
local function spray(path, look)
  return function(x, y, distance, angle)
    return function(ctx)
      for i = -1, 1 do
        paint.at(ctx, { x = x, y = y, angle = angle + 0.6 * i }, function()
          ctx:translate(distance - 8 * math.abs(i), 0)
          paint.shape(ctx, path, look)
        end)
      end
    end
  end
end

effects.sweat = spray(paint.spline("-16,0! 2,-8 13,0 2,8"), WATER)
effects.sparks = spray(paint.spline("-16,0! 16,-8! 19,6!"), GOLD)

return effects
