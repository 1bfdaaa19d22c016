-- background.png  300 x 500, a ruined hall by night, opaque
-- ball.png        40 x 40, blue, of radius 20
-- paddle.png      90 x 18
-- bricks.png      one row of 5 cells of 50 x 20: gold, green, teal, violet, and last the red one,
--                 marked with arrows, that speeds the ball up
-- multi-ball.png  32 x 32, the pick-up
local buildings = require("lib.buildings")
local fire = require("lib.fire")
local paint = require("lib.paint")
local scenery = require("lib.scenery")
local tela = require("tela")

local box, fill, oval, shape, stroke =
  scenery.box, paint.fill, paint.oval, paint.shape, paint.stroke
local down, polygon, random = scenery.down, scenery.polygon, paint.random

local WIDTH, HEIGHT = 300, 500
local INK = "#120d24"
local GOLD = {
  fill = "#ffc53d",
  ink = INK,
  line = 1.2,
  shade = "#c9782a",
  depth = 2.5,
  rim = "#fff2b0",
  rimWidth = 1.5,
}
local BRICKS = {
  { "#b98216", "#f7cd35", "#fff5ac" },
  { "#2f8a3c", "#68cf4a", "#ccf79a" },
  { "#14838c", "#2fcfc0", "#b0faec" },
  { "#5a3cb0", "#9670f0", "#d6c4ff" },
  { "#96142c", "#ee2f36", "#ff9a80" },
}

local function view(ctx)
  fill(ctx, box(0, 0, WIDTH, HEIGHT), down(ctx, 40, 400, { "#171436", "#282050", "#553468" }))
  scenery.stars(ctx, WIDTH, 300, 80)
  paint.glow(ctx, 196, 226, 90, "#b78cc8", 0.4)
  local moon = { fill = "#ae98c4", shade = "#8870ab", depth = 3 }
  shape(ctx, tela.Path2D("M196 204A23 23 0 1 0 217 237A19 19 0 0 1 196 204Z"), moon, function()
    for _, crater in ipairs({ { 180, 224, 3 }, { 188, 239, 4 }, { 184, 214, 1.6 }, { 201, 244, 2 } }) do
      fill(ctx, oval(table.unpack(crater)), "#9880b5")
    end
  end)
  scenery.cloud(ctx, 80, 290, 150, { "#44305f", "#473366", "#6a4a80" })
  scenery.cloud(ctx, 236, 312, 130, { "#4a3163", "#50376c", "#765287" })
  fill(
    ctx,
    scenery.under(ctx, scenery.rolling(WIDTH, 372, { { 1.3, 12, 1.2 }, { 4, 4, 0 } })),
    "#31254f"
  )
  paint.at(ctx, { x = 140, y = 358, scale = 0.42 }, function()
    buildings.castle(ctx, {
      wall = { "#251c46", "#2b204c", "#3c2d5e" },
      roof = { "#1d1738", "#1d1738", "#332654" },
      timber = "#1d1738",
    })
  end)
  for x = 10, WIDTH, 11 do
    scenery.fir(
      ctx,
      x,
      428,
      random(26, 40) + math.abs(x - 150) * 0.3,
      { "#1d1738", "#231c42", "#352a56" }
    )
  end
end

local function stone(ctx, path)
  local color = paint.mix("#252044", "#332b56", math.random())
  shape(ctx, path, {
    fill = color,
    ink = INK,
    line = 1,
    shade = "rgba(10, 5, 30, 0.3)",
    depth = 3,
    rim = "rgba(160, 140, 220, 0.16)",
    rimWidth = 1.5,
  })
end

local function ivy(ctx, x, top, length)
  for y = top, top + length, 6 do
    local stem = x + 6 * math.sin(y / 15)
    stroke(ctx, scenery.line({ stem, y, x + 6 * math.sin((y + 6) / 15), y + 6 }), "#17333c", 1.5)
    local side = (y - top) % 12 == 0 and 1 or -1
    paint.at(
      ctx,
      { x = stem, y = y, angle = side * random(0.5, 1.3), scale = 1.1 - 0.5 * (y - top) / length },
      function()
        local leaf = { fill = scenery.pick({ "#25505a", "#316660" }), ink = INK, line = 0.7 }
        shape(ctx, tela.Path2D("M0 1Q-6 -1 -5 5L-2 7L0 11L2 7L5 5Q6 -1 0 1Z"), leaf)
      end
    )
  end
end

local function torch(ctx, x, y)
  paint.glow(ctx, x, y - 8, 48, "#ff9a4a", 0.45)
  fire.jet(ctx, x, y, 11, -22, { "#e0692f", "#f5b04a", "#ffe9a8" })
  shape(
    ctx,
    polygon({ x - 7, y, x + 7, y, x + 2, y + 7, x, y + 20, x - 2, y + 7 }),
    { fill = "#4a3a58", ink = INK, line = 1 }
  )
end

local function hall(ctx)
  local wall = tela.Path2D("M0 0H300V500H0ZM24 420H276V150A126 126 0 0 0 24 150Z")
  ctx:save()
  ctx:clip(wall, "evenodd")
  for row = 0, 24 do
    for x = row % 2 * -22, WIDTH, 44 do
      stone(ctx, box(x, row * 20, 44, 20, 2))
    end
  end
  ctx:restore()
  for i = 0, 14 do
    local from, to, block = math.pi * (1 + i / 15), math.pi * (1 + (i + 1) / 15), tela.Path2D()
    block:arc(150, 150, i == 7 and 149 or 144, from, to)
    block:arc(150, 150, 124, to, from, true)
    block:closePath()
    stone(ctx, block)
  end
  ctx:translate(150, 0)
  scenery.bothSides(ctx, function()
    for y = 160, 400, 41 do
      stone(ctx, box(126, y, 19, 41, 2))
    end
    stone(ctx, box(121, 149, 29, 11, 2))
    stone(ctx, box(121, 404, 29, 12, 2))
    ivy(ctx, 135, 130, random(120, 190))
    ivy(ctx, 143, 0, random(70, 100))
    torch(ctx, 135, 350)
  end)
  for x = -150, 100, 60 do
    stone(ctx, box(x, 416, 60, 12, 2))
  end
  fill(
    ctx,
    box(-150, 428, WIDTH, 72),
    down(ctx, 428, HEIGHT, { "rgba(10, 6, 24, 0.35)", "rgba(10, 6, 24, 0.9)" })
  )
end

local function ball(ctx)
  local body = paint.ramp(
    ctx:createRadialGradient(14, 12, 1, 18, 17, 23),
    { "#9fe2ff", "#3399ff", "#1b5fe0", "#1738a8" }
  )
  shape(
    ctx,
    oval(20, 20, 18.6),
    { fill = body, ink = "#0b1650", line = 1.4, shade = "rgba(120, 225, 255, 0.65)", depth = 2.4 }
  )
  fill(ctx, oval(13.5, 11, 6, 3.4, -0.65), "rgba(255, 255, 255, 0.92)")
  fill(ctx, oval(8, 18.5, 1.5), "rgba(255, 255, 255, 0.8)")
end

local function paddle(ctx)
  ctx:translate(45, 0)
  shape(ctx, box(-38, 1.2, 76, 14.5, 3), {
    fill = down(ctx, 1, 16, { "#ffffff", "#d5dcf0", "#9aa3cc", "#656c9e" }),
    ink = INK,
    line = 1.2,
  })
  scenery.bothSides(ctx, function()
    shape(ctx, box(29, 1.2, 14.8, 15.6, { 2, 8, 8, 2 }), GOLD)
    fill(ctx, oval(36, 9, 2), "#8a4a24")
    shape(ctx, box(11, 7, 13, 3.5, 2), { fill = "#5fe3ff", ink = "#39406e", line = 1 })
  end)
  shape(
    ctx,
    polygon({ 0, 3, 7, 9, 0, 15, -7, 9 }),
    { fill = "#5fe3ff", ink = INK, line = 1, shade = "#2a8ae8", depth = 3.5 }
  )
end

local function brick(ctx, _, kind)
  local dark, body, light = table.unpack(BRICKS[kind])
  shape(ctx, box(1, 1, 48, 18, 3), { fill = dark, ink = INK, line = 1 }, function()
    fill(ctx, polygon({ 0, 0, 50, 0, 45, 5, 5, 15, 0, 20 }), light)
    fill(ctx, polygon({ 0, 0, 10, 10, 0, 20 }), paint.mix(body, light, 0.5))
    fill(ctx, polygon({ 50, 0, 40, 10, 50, 20 }), paint.mix(body, dark, 0.6))
    shape(ctx, box(4, 4, 42, 12, 1), { fill = body }, function()
      fill(ctx, tela.Path2D("M10 4h6l-7 12h-6zM18 4h2l-7 12h-2z"), paint.alpha(light, 0.45))
    end)
  end)
  local emblem = ({
    paint.star(25, 10.4, 5, 5.6, 2.6),
    tela.Path2D("M20 14Q20 5 31 6Q30 15 20 14Z"),
    tela.Path2D("M25 4.6Q31 12 27.5 14.4Q25 16 22.5 14.4Q19 12 25 4.6Z"),
    polygon({ 25, 5, 31, 10, 25, 15, 19, 10 }),
    tela.Path2D("M13 5h4l5 5l-5 5h-4l5 -5zM21 5h4l5 5l-5 5h-4l5 -5zM29 5h4l5 5l-5 5h-4l5 -5z"),
  })[kind]
  shape(ctx, emblem, { fill = kind == #BRICKS and "#ffffff" or light, ink = dark, line = 0.8 })
end

local function multiBall(ctx)
  shape(ctx, oval(16, 16, 14.7), GOLD)
  shape(ctx, oval(16, 16, 12), { fill = "#fff8e0", ink = "#a8601f", line = 0.8 })
  for i = 1, 3 do
    local angle = i * 2 * math.pi / 3
    paint.at(
      ctx,
      { x = 10.6 + 6.2 * math.sin(angle), y = 10.6 - 6.2 * math.cos(angle), scale = 0.27 },
      function()
        ball(ctx)
      end
    )
  end
end

scenery.picture("breakout/background.png", WIDTH, HEIGHT, function(ctx)
  view(ctx)
  hall(ctx)
end)
scenery.picture("breakout/ball.png", 40, 40, ball)
scenery.picture("breakout/paddle.png", 90, 18, paddle)
paint.strip("breakout/bricks.png", #BRICKS, 50, 20, brick)
scenery.picture("breakout/multi-ball.png", 32, 32, multiBall)
