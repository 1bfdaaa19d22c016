-- A castle on a crag by moonlight. It keeps to dim blues, so that the creatures stand out.
local paint = require("lib.paint")
local tela = require("tela")

local WIDTH, HEIGHT = 500, 1000
local MIST, NIGHT = "#5b6fa6", "#12122e"

---@param ctx tela.Context
local function sky(ctx)
  local colors = { "#191844", "#2a2a66", "#41458a", "#6a62a4", "#6a62a4" }
  ctx.fillStyle = paint.ramp(ctx:createLinearGradient(0, 0, 0, HEIGHT), colors)
  ctx:fillRect(0, 0, WIDTH, HEIGHT)
  for i = 1, 130 do
    local x, y = paint.random(0, WIDTH), 600 * math.random() ^ 1.5
    local star = i % 12 == 0 and paint.star(x, y, 4, 5, 1.1)
      or paint.oval(x, y, paint.random(0.5, 1.2))
    paint.fill(ctx, star, paint.alpha("#dfe4ff", paint.random(0.3, 0.9) * (1 - y / 700)))
  end
  for ring = 3, 1, -1 do
    paint.fill(ctx, paint.oval(340, 190, 70 + 14 * ring ^ 1.6), paint.alpha("#aab8ff", 0.06))
  end
  local moon =
    { fill = "#c5cdf0", shade = paint.alpha("#5a5ab0", 0.3), depth = 14, rim = "#eef0ff" }
  paint.shape(ctx, paint.oval(340, 190, 70), moon, function()
    for _, crater in ipairs({ { 312, 166, 15 }, { 362, 204, 20 }, { 318, 218, 9 }, { 360, 150, 8 } }) do
      paint.shape(ctx, paint.oval(table.unpack(crater)), { fill = "#b0b8e4", rim = "#9aa2d6" })
    end
  end)
end

---@param ctx tela.Context
---@param place paint.Place
---@param color string
local function cloud(ctx, place, color)
  local outline = paint.spline([[
    -150,14! -112,4! -98,-10 -72,-10! -54,-32 -22,-34 -6,-22! 18,-30 42,-12! 68,-16 88,0! 150,10!
    90,18 30,18! 60,26! -20,29 -80,20]])
  paint.at(ctx, place, function()
    paint.shape(
      ctx,
      outline,
      { fill = color, rim = paint.mix(color, "#c5cdf0", 0.3), shade = "#19184422" }
    )
  end)
end

---@param ctx tela.Context
---@param x number
---@param top number
---@param half number Half its width.
local function tower(ctx, x, top, half)
  local stone = "#2b2d61"
  ctx.fillStyle = stone
  ctx:fillRect(x - half, top, 2 * half, 640 - top)
  ctx:fillRect(x - half - 3, top, 2 * half + 6, 12)
  ctx.fillStyle = "#434a88"
  ctx:fillRect(x + half - 4, top + 12, 4, 628 - top)
  paint.at(ctx, { x = x, y = top, scale = half / 10 }, function()
    local roof = paint.spline("-15,0! -6,-14 1,-40! 6,-14 15,0!")
    paint.shape(ctx, roof, { fill = "#232253" }, function()
      paint.fill(ctx, paint.spline("1,-40! 3,-14 9,0! 20,0!"), "#434a88")
    end)
  end)
  for y = top + 26, math.min(top + 80, 600), 42 do
    paint.glow(ctx, x - 1, y + 5, 16, "#ffb85a", 0.35)
    ctx:beginPath()
    ctx:roundRect(x - 4, y, 6, 12, { 3, 3, 0, 0 })
    ctx.fillStyle = "#f5c26b"
    ctx:fill()
  end
end

---@param ctx tela.Context
local function castle(ctx)
  ctx.fillStyle = "#272859"
  ctx:fillRect(110, 566, 140, 80)
  for x = 110, 240, 12 do
    ctx:fillRect(x, 559, 7, 8)
  end
  tower(ctx, 150, 510, 12)
  tower(ctx, 186, 462, 18)
  tower(ctx, 108, 548, 13)
  tower(ctx, 246, 532, 14)
  paint.glow(ctx, 186, 608, 40, "#ffb85a", 0.3)
  paint.shape(
    ctx,
    paint.spline("177,622! 177,600 186,588! 195,600 195,622!"),
    { fill = "#e09a55", ink = "#1d1c48", line = 2 },
    function()
      paint.stroke(
        ctx,
        paint.curve("183,588! 183,622! 189,622! 189,588! 200,600! 170,600! 170,609! 200,609"),
        "#1d1c48",
        1.4
      )
    end
  )
  local crag = paint.spline([[
    -10,760! 40,706! 58,660! 80,644! 86,624! 170,618 276,624! 290,642! 270,672! 282,712! 330,760!
    400,830! -10,830!]])
  paint.shape(ctx, crag, { fill = "#2b2d61", rim = "#4a5292" }, function()
    for _, facet in ipairs({
      "276,624! 290,642! 270,672! 282,712! 330,760! 262,724! 246,668! 254,644!",
      "190,632! 206,664! 198,700! 220,760! 182,706! 188,668!",
      "116,640! 124,676! 104,730! 108,680!",
    }) do
      paint.fill(ctx, paint.spline(facet), "#3a407c")
    end
  end)
end

---A band of mist that thickens downwards.
---@param ctx tela.Context
---@param top number
---@param bottom number
local function mist(ctx, top, bottom)
  local colors = { paint.alpha(MIST, 0), paint.alpha(MIST, 0.75) }
  ctx.fillStyle = paint.ramp(ctx:createLinearGradient(0, top, 0, bottom), colors)
  ctx:fillRect(0, top, WIDTH, HEIGHT)
end

---@param ctx tela.Context
---@param ground number
---@param size number
---@param color string
local function pines(ctx, ground, size, color)
  local pine = paint.spline([[
    0,-100! 11,-70! 6,-71! 19,-42! 11,-44! 27,-10! 40,200! -40,200! -27,-10! -11,-44! -19,-42! -6,-71!
    -11,-70!]])
  for x = -10, WIDTH + 20, 30 * size do
    local place = { x = x + paint.random(-6, 6), y = ground + 22 * math.sin(x / 80 + ground) }
    place.scale = size * paint.random(0.7, 1.2)
    paint.at(ctx, place, function()
      paint.fill(ctx, pine, color)
    end)
  end
end

---Adds a crooked bough and all that grows from it.
---@param tree tela.Path2D
---@param from number[] x, y, radius
---@param angle number
---@param length number
local function bough(tree, from, angle, length)
  local x, y, radius = table.unpack(from)
  local kneeX, kneeY = paint.turn(0, -length / 2, angle + paint.random(-0.45, 0.45))
  local dx, dy = paint.turn(0, -length, angle)
  local tip = { x + dx, y + dy, radius * 0.58 }
  tree:addPath(paint.tube({ from, { x + kneeX, y + kneeY, radius * 0.72 }, tip }))
  if radius > 1.8 then
    bough(tree, tip, angle + paint.random(0.25, 0.7), length * paint.random(0.5, 0.72))
    bough(tree, tip, angle - paint.random(0.25, 0.7), length * paint.random(0.5, 0.72))
  end
end

---@param ctx tela.Context
local function graveyard(ctx)
  local tree = tela.Path2D()
  bough(tree, { 466, 990, 24 }, 0.04, 150)
  bough(tree, { 22, 990, 14 }, 0.02, 105)
  paint.shape(ctx, tree, { fill = NIGHT, rim = "#39407a", rimWidth = 2 })
  local slab = paint.spline("-17,10! -17,-30 0,-46 17,-30 17,10!")
  local cross = paint.spline(
    "-5,10! -5,-34! -19,-34! -19,-44! -5,-44! -5,-60! 5,-60! 5,-44! 19,-44! 19,-34! 5,-34! 5,10!"
  )
  for i, x in ipairs({ 92, 156, 226, 318, 384 }) do
    paint.at(ctx, { x = x, y = 950 + i * 3, angle = paint.random(-0.2, 0.2) }, function()
      local stone =
        { fill = "#2c3062", rim = "#6572b0", rimWidth = 2, shade = "#12122e66", depth = 6 }
      paint.shape(ctx, i % 2 == 0 and cross or slab, stone)
      if i % 2 == 1 then
        paint.stroke(ctx, paint.curve("6,-43 2,-33! 7,-26! 2,-18"), NIGHT, 1.5)
      end
    end)
  end
  paint.fill(ctx, paint.spline("-10,950! 110,946 280,964 510,944! 510,1010! -10,1010!"), NIGHT)
  for x = 0, WIDTH, 5 do
    local blade =
      { { x, 970, 3 }, { x, 952, 1.5 }, { x + paint.random(-8, 8), paint.random(936, 956), 0.3 } }
    paint.fill(ctx, paint.tube(blade), NIGHT)
  end
end

---@param ctx tela.Context
return function(ctx)
  sky(ctx)
  cloud(ctx, { x = 420, y = 250 }, "#3b3d80")
  cloud(ctx, { x = 70, y = 130, scale = 0.8 }, "#2b2b68")
  cloud(ctx, { x = 60, y = 340, scaleX = -1.2, scaleY = 1 }, "#43478c")
  cloud(ctx, { x = 430, y = 470, scale = 0.85 }, "#4f5198")
  local peaks = paint.spline(
    [[
    -10,660! 30,620! 120,690! 300,660! 352,600! 376,622! 424,566! 470,630! 510,606! 510,900! -10,900!]]
  )
  paint.shape(ctx, peaks, { fill = "#42458a" }, function()
    paint.fill(
      ctx,
      paint.spline("424,566! 416,606! 432,630! 404,790! 510,790! 510,660!"),
      "#6465a8"
    )
    paint.fill(ctx, paint.spline("352,600! 348,634! 366,700! 372,650! 384,628!"), "#6465a8")
  end)
  mist(ctx, 620, 780)
  castle(ctx)
  mist(ctx, 680, 810)
  pines(ctx, 810, 0.6, "#394279")
  mist(ctx, 790, 900)
  pines(ctx, 890, 0.95, "#252c5c")
  mist(ctx, 860, 990)
  graveyard(ctx)
end
