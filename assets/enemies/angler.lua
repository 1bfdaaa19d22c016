-- An anglerfish that swims through the air. A wave runs down its body, and its lamp swings late.
local paint = require("lib.paint")
local parts = require("enemies.parts")

local SCALES, BELLY, FIN = "#3fcf9a", "#e6f9b4", "#ff8a5c"
local BODY = [[
  -80,2! -72,-22 -44,-42 -6,-44 30,-28 58,-8 80,-3 86,7 80,17 58,24 30,48 -6,62 -46,64 -82,54 -98,32
  -92,20 -74,29 -44,30 -18,20! -50,9]]
local UNDERSIDE = "-110,38! -76,44 -40,45 0,36 40,20 90,10! 90,90! -110,90!"
local SPOTS = paint.points("-8,-32 10,-24 26,-16 6,-10 42,-4 24,0 58,3")

---A fan of webbed rays about the origin.
---@param ctx tela.Context
---@param tips paint.Points
---@param curl number
local function fin(ctx, tips, curl)
  local points, edge = paint.bend(tips, curl, 45), { 0, 0, 0, 0 }
  for i = 1, #points, 2 do
    local x, y = points[i], points[i + 1]
    if i > 1 then
      table.move({ 0.42 * (x + points[i - 2]), 0.42 * (y + points[i - 1]) }, 1, 2, #edge + 1, edge)
    end
    table.move({ x, y, x, y }, 1, 4, #edge + 1, edge)
  end
  local web = paint.ramp(ctx:createRadialGradient(0, 0, 8, 0, 0, 52), { "#e8486a", FIN, "#ffd27a" })
  paint.shape(ctx, paint.spline(edge), parts.skin(web, 3), function()
    for i = 1, #points, 2 do
      paint.stroke(ctx, paint.curve({ 0, 0, points[i], points[i + 1] }), "#a82c5c", 3)
    end
  end)
end

---@param ctx tela.Context
---@param a number
local function lamp(ctx, a)
  local x, y = -102 + 4 * math.cos(a - 1.5), -42 + 6 * math.sin(a - 1.5)
  local rod =
    paint.tube({ { -40, -36, 5 }, { -50, -80, 3 }, { x + 4, y - 41, 2 }, { x, y - 10, 2.5 } })
  paint.glow(ctx, x, y, 27, "#fff06a", 1)
  paint.shape(ctx, rod, { fill = SCALES, ink = parts.INK, line = 3 })
  local bulb = { fill = "#ffe94d", ink = "#ffab2e", line = 2 }
  paint.shape(ctx, paint.oval(x, y, 10 + math.sin(2 * a), 11), bulb)
  paint.fill(ctx, paint.oval(x - 1, y - 1, 6), "#ffffff")
end

---@param ctx tela.Context
---@param swim fun(x: number, y: number): number, number
local function mouth(ctx, swim)
  local throat = paint.spline(paint.warp("-74,0! -10,0! -10,40! -84,32! -76,17", swim))
  paint.shape(ctx, throat, { fill = "#5c1238", ink = parts.INK, line = 2 })
  for i, length in ipairs({ 17, 13, 14 }) do
    parts.tooth(ctx, -87 + 16 * i, 3 + 3.5 * i, length, 0.1)
  end
  for i, length in ipairs({ 25, 18, 19, 13 }) do
    local x, y = swim(-105 + 16 * i, i == 1 and 24 or 30)
    parts.tooth(ctx, x, y, -length, 0.1)
  end
end

---@param ctx tela.Context
---@param a number
return function(ctx, a)
  -- Waves the tail, and drops the jaw about its hinge.
  local function swim(x, y)
    if x < -18 and y > 16 then
      local jawX, jawY = paint.turn(x + 18, y - 20, (0.27 + 0.27 * math.sin(a + 1)) * (x + 18) / 80)
      return jawX - 18, jawY + 20
    end
    return x, y + 11 * (math.max(0, x) / 80) ^ 2 * math.sin(a - x / 60)
  end
  ctx:translate(2, 1 + 3 * math.sin(a))
  local tailX, tailY = swim(70, 7)
  paint.at(ctx, { x = tailX, y = tailY, scaleX = 0.92 + 0.1 * math.cos(a) }, function()
    fin(ctx, "38,-44 54,-16 52,14 36,40", 0.35 * math.sin(a - 2.2))
  end)
  paint.at(ctx, { x = 4, y = -22 }, function()
    fin(ctx, "-18,-44 10,-50 34,-36 48,-8", 0.14 * math.sin(a - 1))
  end)
  paint.at(ctx, { x = 24, y = 36 }, function()
    fin(ctx, "38,10 30,28 10,38", 0.2 * math.sin(a - 2))
  end)
  lamp(ctx, a)
  mouth(ctx, swim)
  paint.shape(ctx, paint.spline(paint.warp(BODY, swim)), parts.skin(SCALES), function()
    paint.fill(ctx, paint.spline(paint.warp(UNDERSIDE, swim)), BELLY)
    for i = 1, #SPOTS, 2 do
      local x, y = swim(SPOTS[i], SPOTS[i + 1])
      paint.fill(ctx, paint.oval(x, y, 6.5 - i / 4, 5 - i / 5, 0.4), "#1d9788")
    end
  end)
  paint.at(ctx, { x = 8, y = 18 }, function()
    fin(ctx, "32,-10 36,8 24,22", 0.6 * math.sin(a + 0.5))
  end)
  local eye = paint.spline("-54,-14! -22,-30! -19,-14 -29,-2 -45,-3")
  paint.shape(ctx, eye, { fill = "#fff7c8", ink = parts.INK, line = 3 }, function()
    paint.fill(ctx, paint.oval(-39, -14, 8.5), "#e8402e")
    paint.fill(ctx, paint.oval(-40, -14, 5), parts.INK)
    paint.fill(ctx, paint.oval(-36, -18, 2.5), "#ffffff")
  end)
  paint.stroke(ctx, paint.curve("-58,-14 -38,-26 -18,-33"), parts.INK, 6)
end
