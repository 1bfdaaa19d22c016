-- A carved pumpkin that cackles, wrapped in flames that lick upwards.
local paint = require("lib.paint")
local parts = require("enemies.parts")

local RIND = "#ff8a1f"
local LOBE = "0,-50 24,-43 35,-10 33,26 20,52 0,57 -20,52 -33,26 -35,-10 -24,-43"
local EYE = "9,-4! 24,-16 45,-28! 46,-8 36,2 22,2"
local GRIN = [[
  -54,6! -38,16! -30,12! -20,23! -10,16! 0,25! 10,16! 20,23! 30,12! 38,16! 54,6! 44,30! 34,38!
  26,32! 17,45! 8,39! 0,47! -8,39! -17,45! -26,32! -34,38! -44,30!]]

---Each tongue of flame: where it starts, how far it leans and how tall it is.
local TONGUES = {
  { x = -56, y = 8, lean = -26, height = 80 },
  { x = 56, y = 8, lean = 26, height = 86 },
  { x = -32, y = -26, lean = -18, height = 80 },
  { x = 32, y = -26, lean = 18, height = 74 },
  { x = 0, y = -34, lean = 0, height = 88 },
}

---@param a number
---@param size number
---@return tela.Path2D
local function flames(a, size)
  local path = paint.oval(0, -12, 62 + 22 * size, 42 + 22 * size)
  for i, tongue in ipairs(TONGUES) do
    local height = tongue.height * (0.4 + 0.6 * size) * (0.92 + 0.1 * math.sin(a + 2.4 * i))
    local joints = {}
    for step = 0, 5 do
      local t = step / 5
      local x = tongue.x + tongue.lean * math.sin(2 * t) + 11 * t * math.sin(a - 6 * t + 1.1 * i)
      joints[step + 1] = { x, tongue.y - height * t, 0.5 + 27 * size * (1 - t) ^ 0.9 }
    end
    path:addPath(paint.tube(joints))
  end
  return path
end

---@param ctx tela.Context
---@param a number
local function fire(ctx, a)
  paint.shape(ctx, flames(a, 1), { fill = "#8a55ff", ink = parts.INK })
  paint.fill(ctx, flames(a, 0.66), "#3fc0ff")
  paint.fill(ctx, flames(a, 0.36), "#d6fdff")
  for i, x in ipairs({ -76, -28, 30, 74 }) do
    local age = (a / (2 * math.pi) + i * 0.37) % 1
    local y = -100 + math.abs(x) / 4 - 28 * age
    paint.fill(ctx, paint.star(x, y, 4, 8 * math.sin(math.pi * age), 2 * (1 - age)), "#a8f0ff")
  end
end

---A hole in the rind, with the candle's light behind it.
---@param ctx tela.Context
---@param hole tela.Path2D
---@param light tela.Style
local function carve(ctx, hole, light)
  paint.shape(
    ctx,
    hole,
    { fill = light, ink = "#4a1420", line = 3.5, rim = "#c9480f", rimWidth = 3.5 }
  )
end

---@param ctx tela.Context
---@param a number
return function(ctx, a)
  ctx:translate(0, 28)
  fire(ctx, a)
  local laugh = math.sin(2 * a)
  ctx:translate(0, 3)
  ctx:rotate(0.07 * math.sin(a))
  ctx:scale(1 - 0.03 * laugh, 1 + 0.05 * laugh)
  paint.shape(
    ctx,
    paint.spline("-11,-44! -8,-62 4,-76! 19,-68! 10,-59 12,-44!"),
    parts.skin("#5da83c", 5)
  )

  local lobes = { { -46, 0.8 }, { 46, 0.8 }, { -25, 0.97 }, { 25, 0.97 }, { 0, 1 } }
  for i, lobe in ipairs(lobes) do
    lobes[i] = paint.spline(paint.warp(LOBE, function(x, y)
      return lobe[1] * (1 - (y / 100) ^ 2) + x * (i == 5 and 0.74 or 0.92), 1.06 * y * lobe[2]
    end))
    paint.stroke(ctx, lobes[i], parts.INK, 9)
  end
  for i, lobe in ipairs(lobes) do
    local rind = paint.mix("#e85d1c", RIND, (i - 1) // 2 / 2)
    paint.shape(ctx, lobe, {
      fill = rind,
      ink = "#a5341c",
      line = 1.2,
      shade = paint.alpha("#9c1a3c", 0.33),
      depth = 10,
      rim = paint.alpha("#ffe9a0", 0.6),
    })
  end

  local candle = ctx:createRadialGradient(0, 14, 4, 0, 14, 62 + 10 * math.sin(3 * a))
  paint.ramp(candle, { "#ffffff", "#fff59a", "#ffd52e" })
  parts.mirrored(ctx, function(side)
    carve(ctx, paint.spline(EYE), candle)
    paint.fill(ctx, paint.oval(29 + 5 * side * math.sin(a), -8, 4.5, 6.5), "#4a1420")
  end)
  local grin = paint.warp(GRIN, function(x, y)
    return x, y > 28 and y + 3 * laugh or y - 2
  end)
  carve(ctx, paint.spline(grin), candle)
end
