-- Sheets have one row.
--
-- background.png  340 x 453, opaque; wraps from right to left
-- ground.png      340 x 56; wraps from right to left
-- bird.png        2 cells of 48 x 38, facing right: wing up, wing down
-- pipe-upper.png  60 x 320, mouth at the bottom; draw it whole, partly above the canvas
-- pipe-lower.png  60 x 320, mouth at the top; draw it whole, under the ground
-- card.png        260 x 180, blank: a ribbon for a title, centred on (130, 24), a socket for a
--                 medal, centred on (62, 108), and room for text from x 110 to 235
-- medals.png      4 cells of 64 x 64: bronze, silver, gold, platinum
local buildings = require("lib.buildings")
local paint = require("lib.paint")
local scenery = require("lib.scenery")
local tela = require("tela")

local box, fill, oval, shape, stroke =
  scenery.box, paint.fill, paint.oval, paint.shape, paint.stroke
local random = paint.random

local WIDTH, HEIGHT = 340, 453
local INK = "#3a2440"
local CEL =
  { fill = "#ffffff", ink = INK, line = 1.6, shade = "rgba(110, 30, 70, 0.25)", depth = 3 }
local FAR_HOUSE = {
  wall = { "#b3cfd0", "#dbe6da", "#fbf7e6" },
  roof = { "#cc9796", "#e3a99c", "#f4c7b0" },
  timber = "#8fa5ad",
}

local function cel(color, depth)
  return paint.vary(CEL, { fill = color, depth = depth })
end

local function background(ctx)
  fill(
    ctx,
    box(0, 0, WIDTH, HEIGHT),
    scenery.down(ctx, 0, 320, { "#4fb2e8", "#8ad6f0", "#e2f7ea" })
  )
  scenery.wrap(ctx, WIDTH, 0, function()
    for _, at in ipairs({
      { 70, 112, 130 },
      { 262, 62, 96 },
      { 250, 190, 110 },
      { 110, 312, 230 },
      { 290, 314, 180 },
    }) do
      scenery.cloud(ctx, at[1], at[2], at[3], { "#cdebf5", "#eefaff", "#ffffff" })
    end
  end)
  local hills = scenery.rolling(WIDTH, 300, { { 2, 13, 1 }, { 3, 8, 0 } })
  shape(ctx, scenery.under(ctx, hills), { fill = "#a2d6d6", rim = "#c3e9df", rimWidth = 5 })
  local meadow = scenery.rolling(WIDTH, 345, { { 1, 13, 2.6 }, { 2, 6, 1 } })
  scenery.wrap(ctx, WIDTH, 0, function()
    for _, x in ipairs({ 10, 28, 44, 164, 180, 300, 322 }) do
      scenery.fir(ctx, x, meadow(x) + 4, random(30, 48), { "#72b8b0", "#80c4b2", "#a5dcbf" })
    end
  end)
  shape(ctx, scenery.under(ctx, meadow), { fill = "#a6dba8", rim = "#cdeeb6", rimWidth = 4 })
  for _, site in ipairs({
    { 105, buildings.windmill },
    { 222, buildings.cottage },
    { 266, buildings.cottage },
  }) do
    paint.at(ctx, { x = site[1], y = meadow(site[1]) + 5, scale = 0.46 }, function()
      site[2](ctx, FAR_HOUSE)
    end)
  end
  scenery.wrap(ctx, WIDTH, 0, function()
    for x = 0, WIDTH - 1, 34 do
      scenery.foliage(ctx, x, random(388, 398), random(22, 32), { "#74bd98", "#8bd09e", "#b4e6ac" })
    end
  end)
  fill(ctx, box(0, 397, WIDTH, 56), "#58ab85")
end

local function ground(ctx)
  fill(ctx, box(0, 0, WIDTH, 56), "#d9a066")
  fill(
    ctx,
    scenery.under(ctx, scenery.rolling(WIDTH, 33, { { 5, 2, 0 }, { 8, 1.5, 1 } })),
    "#c58655"
  )
  fill(
    ctx,
    scenery.under(ctx, scenery.rolling(WIDTH, 47, { { 4, 2, 2 }, { 9, 1.5, 1 } })),
    "#a86b4b"
  )
  scenery.wrap(ctx, WIDTH, 0, function()
    for x = 0, WIDTH - 1, 20 do
      local size = random(2, 4.5)
      local pebble =
        paint.spline(scenery.blob(x + random(0, 10), random(28, 50), size * 1.4, size, 6, 0.2))
      shape(
        ctx,
        pebble,
        { fill = "#eec894", ink = "#8f5846", line = 0.8, shade = CEL.shade, depth = 2 }
      )
      fill(ctx, oval(x + random(0, 20), random(24, 54), 1), "#8f5846")
    end
  end)
  local turf = scenery.line({ WIDTH + 20, -9, -20, -9, -20, 12 })
  for x = -20, WIDTH, 20 do
    turf:bezierCurveTo(x + 1, 21, x + 11, 21, x + 12, 12)
    turf:bezierCurveTo(x + 13, 17, x + 19, 17, x + 20, 12)
  end
  paint.at(ctx, { y = 4 }, function()
    fill(ctx, turf, "#b0744f")
  end)
  shape(ctx, turf, { fill = "#7fd14f", ink = "#2f6b45", line = 1.2, shade = "#56ab48", depth = 4 })
  fill(ctx, box(0, 0, WIDTH, 5), "#c3f07a")
  fill(ctx, box(0, 0, WIDTH, 2), INK)
end

local function bird(ctx, _, picture)
  local isUp = picture == 1
  paint.at(ctx, { x = 11, y = 21, angle = isUp and -0.2 or 0.15 }, function()
    shape(ctx, tela.Path2D("M3 -3L-7 -7Q-9 -4 -6 -2Q-10 1 -6 3Q-7 6 -4 6L3 4Z"), cel("#f2762e", 2))
  end)
  shape(ctx, tela.Path2D("M20 9Q15 5 17 3Q21 3 23 6Q22 2 25 2Q28 4 29 8Z"), cel("#f2503c", 1))
  shape(
    ctx,
    oval(24, 21, 15.5, 14),
    paint.vary(cel("#ffd23c", 3.5), { rim = "#fff19a", rimWidth = 2 }),
    function()
      fill(ctx, oval(28, 33, 13, 8), "#fff5d6")
      fill(ctx, oval(30, 24, 3.2, 2.2), "#ff9470")
    end
  )
  shape(
    ctx,
    scenery.polygon({ 37, 22, 44, isUp and 24 or 26, 36, 26.5 }),
    paint.vary(cel("#e0502e", 1), { line = 1.2 })
  )
  shape(
    ctx,
    tela.Path2D("M37 17Q43 17 46 22L36 22.5Z"),
    paint.vary(cel("#ff8a32", 1), { line = 1.2 })
  )
  shape(ctx, oval(31, 15.5, 4.6, 5.4), { fill = "#ffffff", ink = INK, line = 1.1 })
  fill(ctx, oval(32.5, 16, 2.4, 3.2), INK)
  fill(ctx, oval(31.8, 14.6, 1), "#ffffff")
  paint.at(
    ctx,
    { x = 19, y = isUp and 21.5 or 21, scaleY = isUp and 1 or -0.8, angle = isUp and -0.05 or 0.12 },
    function()
      local wing =
        tela.Path2D("M2 1Q4 -11 -8 -19Q-12 -19 -11 -14Q-16 -14 -13 -8Q-17 -6 -11 -2Q-5 4 2 1Z")
      shape(ctx, wing, cel("#ffffff", 1.5), function()
        fill(ctx, scenery.puff(0, -2, 6, 7, 3), "#ffb53a")
        stroke(ctx, tela.Path2D("M-11 -14L-7 -10M-13 -8L-9 -6"), INK, 0.9)
      end)
    end
  )
end

local function pipe(ctx)
  local function tube(x, y, width, height, radius)
    shape(
      ctx,
      box(x, y, width, height, radius),
      { fill = "#2fb070", ink = INK, line = 2 },
      function()
        for _, band in ipairs({
          { 0.08, 0.3, "#6fdc84" },
          { 0.15, 0.09, "#d4fbb8" },
          { 0.43, 0.04, "#6fdc84" },
          { 0.68, 0.32, "#1f8a66" },
          { 0.86, 0.08, "#19695c" },
        }) do
          fill(ctx, box(x + width * band[1], y, width * band[2], height), band[3])
        end
      end
    )
  end
  local function collar(x, y, height)
    fill(ctx, box(6, y + height, 48, 7), "rgba(20, 40, 60, 0.35)")
    tube(x, y, 60 - 2 * x, height, 2)
    for rivet = 10, 50, 10 do
      shape(
        ctx,
        oval(rivet, y + height - 4.5, 1.5),
        { fill = "#e8f7b0", ink = "#19695c", line = 0.7 }
      )
    end
  end
  tube(6, 10, 48, 320, 0)
  collar(2, 2, 24)
  fill(ctx, box(4, 3, 52, 2), "rgba(255, 255, 255, 0.45)")
  collar(4, 128, 9)
  collar(4, 240, 9)
  stroke(ctx, paint.curve({ 53, 140, 40, 152, 18, 160, 7, 176, 7, 176 }), "#1b5a48", 2)
  stroke(ctx, paint.curve({ 53, 62, 42, 74, 20, 82, 7, 98, 7, 98 }), "#1b5a48", 2)
  for _, at in ipairs({
    { 46, 71 },
    { 36, 77 },
    { 26, 80 },
    { 15, 86 },
    { 44, 149 },
    { 31, 155 },
    { 16, 162 },
  }) do
    paint.at(ctx, { x = at[1], y = at[2], angle = at[2] % 2 == 0 and -0.3 or 2.8 }, function()
      shape(
        ctx,
        tela.Path2D("M0 0Q-6 -5 0 -11Q6 -5 0 0"),
        { fill = "#b4e858", ink = "#1b5a48", line = 1 }
      )
    end)
  end
end

local function card(ctx)
  fill(ctx, box(10, 32, 240, 147, 16), "rgba(40, 20, 50, 0.3)")
  shape(
    ctx,
    box(12, 26, 236, 146, 14),
    paint.vary(cel("#d9965a", 4), { line = 2.5, rim = "#f5c284" })
  )
  shape(
    ctx,
    box(21, 35, 218, 126, 8),
    { fill = "#fff3d4", ink = "#9c5f48", line = 1.5, rim = "#f0d9ac", rimWidth = 4 }
  )
  ctx:setLineDash({ 5, 6 })
  stroke(ctx, box(26, 40, 208, 116, 5), "#e2c493", 1.3)
  ctx:setLineDash({})
  shape(ctx, oval(62, 108, 33), { fill = "#ecd5a6", rim = "#d2b184", rimWidth = 4 })
  fill(ctx, paint.star(62, 110, 5, 17, 8), "#dfc394")
  ctx:translate(130, 0)
  scenery.bothSides(ctx, function()
    shape(ctx, scenery.polygon({ 86, 18, 126, 18, 116, 34, 126, 50, 86, 50 }), cel("#c53a48", 3))
    shape(ctx, scenery.polygon({ 86, 50, 100, 42, 86, 42 }), cel("#7d2645", 1))
    for _, angle in ipairs({ -1.65, -0.1, -0.85 }) do
      paint.at(ctx, { x = 114, y = 168, angle = angle }, function()
        shape(ctx, tela.Path2D("M0 0Q-9 -10 0 -22Q9 -10 0 0"), cel("#7fd14f", 2.5))
      end)
    end
    shape(ctx, scenery.puff(113, 167, 3.5, 3.5, 3.2), cel("#ffffff", 1.5))
    fill(ctx, oval(113, 167, 2.6), "#ffb53a")
  end)
  shape(
    ctx,
    tela.Path2D("M-100 8Q0 0 100 8V43Q0 39 -100 43Z"),
    paint.vary(cel("#ee574e", 3), { line = 2, rim = "#ff8f72" })
  )
  stroke(ctx, tela.Path2D("M-94 12V38M94 12V38"), "#ffd23c", 2)
end

local METALS = {
  { "#8f4a35", "#d1834e", "#f7c08c" },
  { "#6f7a99", "#bcc6d8", "#ffffff" },
  { "#c07a1e", "#ffc72e", "#fff3a6" },
  { "#4a8fc4", "#a4ecf2", "#ffffff" },
}

local function medal(ctx, _, rank)
  local dark, metal, light = table.unpack(METALS[rank])
  ctx:translate(32, 32)
  local edge = rank > 2 and paint.star(0, 0, rank == 3 and 20 or 12, 30, 26) or oval(0, 0, 28)
  shape(
    ctx,
    edge,
    { fill = metal, ink = INK, line = 1.8, shade = dark, depth = 2.5, rim = light, rimWidth = 2 }
  )
  shape(
    ctx,
    oval(0, 0, 21),
    { fill = paint.mix(metal, dark, 0.45), ink = light, line = 1, rim = dark, rimWidth = 2.5 }
  )
  scenery.bothSides(ctx, function()
    for leaf = 1, rank + 2 do
      local angle = 1.65 - leaf * 0.36
      fill(ctx, oval(17 * math.cos(angle), 17 * math.sin(angle), 3.4, 1.6, angle + 2.1), light)
    end
  end)
  local emblem = rank == 4 and scenery.polygon(scenery.mirror({ 0, 11, 12, -3, 7, -10 }))
    or paint.star(0, 0, 5, 10 + rank, 5 + rank / 3)
  shape(ctx, emblem, { fill = light, ink = dark, line = 1, shade = metal, depth = 3 })
  fill(ctx, paint.star(-17, -18, 4, 7, 1.6), "#ffffff")
end

scenery.picture("flappy/background.png", WIDTH, HEIGHT, background)
scenery.picture("flappy/ground.png", WIDTH, 56, ground)
paint.strip("flappy/bird.png", 2, 48, 38, bird)
scenery.picture("flappy/pipe-lower.png", 60, 320, pipe)
scenery.picture("flappy/pipe-upper.png", 60, 320, function(ctx)
  ctx:transform(1, 0, 0, -1, 0, 320)
  pipe(ctx)
end)
scenery.picture("flappy/card.png", 260, 180, card)
paint.strip("flappy/medals.png", 4, 64, 64, medal)
