-- The water, and all that is in it.
local paint = require("lib.paint")
local pen = require("puzzle.pen")
local scenery = require("lib.scenery")
local tela = require("tela")

local box, fill, oval, stroke = scenery.box, paint.fill, paint.oval, paint.stroke
local Path, cord, put, shape = tela.Path2D, pen.cord, pen.put, pen.shape
local random = paint.random

local GOLD = "#ffcf3f"
local surface = scenery.rolling(480, 238, { { 9, 3.5, 0 }, { 2, 2, 1 } })

local function water(ctx)
  local sea = scenery.under(ctx, surface)
  -- The hull shows through the water.
  fill(
    ctx,
    sea,
    scenery.down(
      ctx,
      235,
      450,
      { "rgba(40, 205, 215, 0.6)", "rgba(24, 120, 190, 0.7)", "rgba(26, 56, 140, 0.8)" }
    )
  )
  scenery.inside(ctx, sea, function()
    for x = 10, 330, 78 do
      local ray = scenery.polygon({ x, 230, x + 26, 230, x + 130, 450, x + 76, 450 })
      fill(
        ctx,
        ray,
        scenery.down(ctx, 230, 440, { "rgba(220, 255, 250, 0.25)", "rgba(220, 255, 250, 0)" })
      )
    end
  end)
  for i = 1, 26 do
    local x, y = 20 + i * 11 + random(-8, 8), 384 + 12 * math.sin(i / 3) + random(-9, 9)
    paint.at(ctx, { x = x, y = y }, function()
      fill(ctx, Path("M-5 0Q0 -4 4 0L7 -3V3L4 0Q0 4 -5 0"), "#215aa4")
    end)
  end
  for x = 0, 480, 23 do
    scenery.tuft(ctx, x, 432, random(25, 62), "#24569e")
  end
  fill(ctx, scenery.under(ctx, scenery.rolling(480, 418, { { 2, 12, 1 }, { 7, 5, 0 } })), "#27509a")
  shape(
    ctx,
    scenery.under(ctx, scenery.rolling(480, 448, { { 1, 7, 3 }, { 3, 4, 0 } })),
    "#e6c48a",
    0
  )
  for _ = 1, 60 do
    fill(ctx, oval(random(0, 480), random(460, 480), random(1, 3), 1), "#bd9670")
  end
end

local function cliff(ctx)
  for _, stone in ipairs({
    { 468, 262, 34, 30 },
    { 410, 250, 44, 20 },
    { 352, 246, 34, 13 },
    { 456, 306, 40, 28 },
    { 470, 360, 36, 34 },
    { 456, 418, 42, 32 },
  }) do
    local outline = scenery.polygon(scenery.blob(stone[1], stone[2], stone[3], stone[4], 8, 0.12))
    local color = paint.mix("#4a8cb4", "#34529a", (stone[2] - 240) / 180)
    scenery.inside(ctx, scenery.under(ctx, surface), function()
      paint.shape(
        ctx,
        outline,
        { fill = color, ink = "#28488c", line = 1.2, shade = "rgba(25, 40, 120, 0.3)", depth = 8 }
      )
    end)
  end
end

local function whale(ctx)
  local blue = "#4a6fd0"
  local spout = [[
      M-38 -38Q-38 -66 -48 -70Q-58 -62 -65 -70Q-70 -84 -54 -87Q-42 -88 -36 -76Q-30 -94 -14
      -90Q0 -85 -5 -73Q-12 -64 -22 -72Q-32 -66 -32 -38Z
    ]]
  shape(ctx, spout, "#b4efff", 3, function()
    stroke(ctx, Path("M-35 -44Q-36 -80 -56 -80M-34 -60Q-30 -84 -14 -82"), "#ffffff", 2)
  end)
  for _, drop in ipairs({ { -70, -58 }, { -1, -60 }, { -37, -97 } }) do
    shape(ctx, oval(drop[1], drop[2], 2.4, 3.4), "#b4efff", 1)
  end
  shape(
    ctx,
    [[
      M-82 4C-84 -34 -46 -48 -14 -40C24 -30 40 8 62 4Q72 0 72 -12Q54 -18 54 -36Q72 -36 79
      -23Q88 -35 105 -30Q102 -12 86 -10C86 30 40 52 -14 50C-56 48 -80 32 -82 4Z
    ]],
    blue,
    8,
    function()
      fill(ctx, Path("M-90 8Q-56 24 -30 16Q10 44 70 26V60H-90Z"), "#e2f0ff")
      stroke(ctx, Path("M-72 22Q-40 38 -8 36M-60 34Q-30 46 10 43"), "#9db6e6", 1.4)
      for _, spot in ipairs({ { -18, -26, 4 }, { -4, -20, 3 }, { -10, -11, 2 }, { 10, -10, 2.5 } }) do
        fill(ctx, oval(table.unpack(spot)), "#84a4ee")
      end
      fill(ctx, oval(-27, 7, 6, 4), "#e58cb8")
    end
  )
  stroke(ctx, Path("M-81 11Q-56 24 -34 15"), pen.INK, 1.8)
  shape(ctx, "M-12 22Q-8 52 22 58Q22 34 8 20", blue, 4)
  pen.eye(ctx, -38, -2, 6)
end

local function jellyfish(ctx)
  cord(
    ctx,
    "M-13 4q-6 10 0 18t-2 16M-4 4q6 12 0 22t2 20M5 4q-4 10 2 18t0 18M14 4q6 8 1 16t4 12",
    "#ffc2e6",
    2
  )
  shape(ctx, "M-22 2C-24 -30 24 -30 22 2Q17 9 11 3Q6 10 0 3Q-6 10 -11 3Q-17 9 -22 2Z", "#f582c8", 4)
  fill(ctx, oval(-9, -14, 6, 3, -0.6), "#ffe0f3")
  stroke(ctx, Path("M-7 -6v1M7 -6v1M-2 -3q2 2 4 0"), pen.INK, 2)
end

local function clownfish(ctx)
  shape(ctx, "M12 0L26 -10Q22 0 26 10ZM-6 -9Q4 -18 10 -6Z", "#ff8530", 2)
  shape(ctx, oval(0, 0, 17, 11), "#ff8530", 3, function()
    stroke(ctx, Path("M-4 -12Q0 0 -4 12M9 -12Q12 0 9 12"), "#ffffff", 4)
  end)
  pen.eye(ctx, -10, -2, 2.8)
end

local function submarine(ctx)
  cord(ctx, "M0 -26V-40H-8M38 0H47", "#aab6d0", 3.5)
  shape(ctx, oval(47, 0, 3.5, 13), "#ee4f4a", 1)
  shape(ctx, box(-13, -30, 26, 16, 4), GOLD)
  shape(ctx, oval(0, 0, 41, 21), GOLD, 6, function()
    fill(ctx, box(-50, -24, 19, 48), "#ee4f4a")
    stroke(ctx, Path("M28 -20V20"), "#c98a2a", 1.5)
  end)
  for x = -16, 12, 26 do
    shape(ctx, oval(x, -1, 8.5), "#dfe6f5", 1)
    shape(ctx, oval(x, -1, 5), "#58d0f0", 3)
  end
end

local function octopus(ctx)
  local purple = "#b765e0"
  cord(
    ctx,
    "M-12 8Q-24 26 -34 16T-34 2M12 8Q24 24 33 14T32 0M-7 10Q-10 36 -24 36M7 10Q10 36 24 34M0 10Q4 26 -1 42",
    purple,
    6.5
  )
  shape(ctx, "M-17 12C-36 -38 36 -38 17 12Q0 20 -17 12Z", purple, 5)
  fill(ctx, oval(-8, -18, 5, 3, -0.5), "#e2b4fa")
  pen.eye(ctx, -8, -1, 5)
  pen.eye(ctx, 8, -1, 5)
  stroke(ctx, Path("M-3 8q3 3 6 0"), pen.INK, 1.5)
end

local function chest(ctx)
  paint.glow(ctx, 0, -26, 62, GOLD, 0.8)
  shape(ctx, "M-30 -24L-34 -46Q0 -64 34 -46L30 -24Z", "#6a3634")
  shape(ctx, scenery.puff(0, -24, 23, 8, 6), GOLD)
  shape(ctx, "M8 -38l7 5l-5 9l-8 -7z", "#ee4f6a", 2)
  shape(ctx, box(-32, -24, 64, 30, 3), "#a8623c", 5, function()
    stroke(ctx, Path("M-32 -14H32M-32 -4H32"), "#7c4234", 1)
    stroke(ctx, Path("M-22 -24V8M22 -24V8M-32 -23H32"), GOLD, 5)
  end)
  shape(ctx, box(-5, -20, 10, 12, 3), GOLD, 1)
  fill(ctx, paint.star(-14, -40, 4, 8, 2), "#ffffff")
end

local function crab(ctx)
  local red = "#f2553f"
  cord(
    ctx,
    "M-14 2l-12 2l-4 9M-12 6l-7 4l-1 6M14 2l12 2l4 9M12 6l7 4l1 6M-14 -4l-11 -9M14 -4l11 -9M-6 -8v-9M6 -8v-9",
    red,
    2.6
  )
  scenery.bothSides(ctx, function()
    shape(ctx, "M24 -11Q14 -20 22 -31L26 -21L33 -29Q38 -14 24 -11Z", red, 2)
  end)
  shape(ctx, oval(0, 0, 18, 11), red)
  pen.eye(ctx, -6, -17, 3.6)
  pen.eye(ctx, 6, -17, 3.6)
  stroke(ctx, Path("M-5 0q5 5 10 0"), pen.INK, 1.5)
end

local function anchor(ctx)
  cord(
    ctx,
    "M0 -44V8M-14 -34H14M-25 -10Q-20 10 0 10Q20 10 25 -10M0 -45a6 6 0 1 1 .1 0",
    "#a9b8d2",
    5
  )
  shape(ctx, "M-31 -4L-28 -20L-16 -9ZM31 -4L28 -20L16 -9Z", "#a9b8d2", 2)
end

local function coral(ctx)
  cord(
    ctx,
    [[
      M0 0V-24Q-2 -40 6 -58M0 -16Q-20 -20 -22 -44M-18 -27Q-30 -28 -33 -34M0 -24Q20 -26 24
      -48M2 -42Q-8 -46 -9 -58M18 -32Q28 -28 33 -34
    ]],
    "#ff7d8c",
    6
  )
  for _, tube in ipairs({ { 20, 26 }, { 30, 17 }, { 11, 14 } }) do
    shape(ctx, box(tube[1] - 5, 8 - tube[2], 10, tube[2], { 2, 2, 5, 5 }), "#ffb347")
    shape(ctx, oval(tube[1], 8 - tube[2], 4.5, 2), "#b8602f", 0)
  end
end

local function turtle(ctx)
  local skin = "#a6dc6a"
  shape(ctx, "M10 3Q22 4 26 12Q14 14 8 6Z", skin, 2)
  shape(ctx, oval(-22, -2, 8, 6), skin, 2)
  shape(ctx, "M-17 3Q-14 -16 2 -16Q17 -15 19 3Q0 9 -17 3Z", "#3f9f5f", 3, function()
    stroke(ctx, Path("M-18 0Q0 5 20 0M-9 2L-6 -7H7L11 2M-6 -7L-9 -14M7 -7L10 -14"), "#24684f", 1.3)
  end)
  shape(ctx, "M-12 4Q-10 18 4 21Q2 10 -4 4Z", skin, 2)
  pen.eye(ctx, -24, -3, 2.3)
end

local function kelp(ctx, x, height, color)
  local left, right = {}, {}
  for i = 0, 7 do
    local y, sway, width = 466 - height * i / 7, 4 * math.sin(i * 1.6 + x), 4.5 * (1 - (i / 7) ^ 3)
    table.move({ x + sway - width, y }, 1, 2, 2 * i + 1, left)
    table.move({ x + sway + width, y }, 1, 2, 15 - 2 * i, right)
  end
  shape(ctx, paint.spline(table.move(right, 1, 16, 17, left)), color, 4)
end

---@param ctx tela.Context
return function(ctx)
  water(ctx)
  cliff(ctx)
  cord(ctx, "M104 252Q92 330 132 402", "#e6d2a6", 1.6)
  for _, weed in ipairs({
    { 10, 100 },
    { 182, 66 },
    { 296, 58 },
    { 385, 70 },
    { 454, 62 },
    { 470, 84 },
  }) do
    kelp(ctx, weed[1], weed[2], weed[1] % 4 == 2 and "#3fbf74" or "#8ed44f")
  end
  put(ctx, whale, { x = 246, y = 256, angle = -0.1, scale = 0.92 })
  fill(
    ctx,
    scenery.under(ctx, surface),
    scenery.down(ctx, 235, 310, { "rgba(90, 225, 235, 0.4)", "rgba(90, 225, 235, 0)" })
  )
  stroke(ctx, scenery.under(ctx, surface), "#eafffb", 3.5)
  put(ctx, turtle, { x = 424, y = 268, angle = 0.1 })
  put(ctx, jellyfish, { x = 46, y = 322, angle = 0.15 })
  put(ctx, clownfish, { x = 146, y = 340, scale = 1.15 })
  put(ctx, clownfish, { x = 208, y = 360, scale = 0.8, angle = 0.2 })
  put(ctx, clownfish, { x = 250, y = 344, scale = 0.6 })
  put(ctx, submarine, { x = 330, y = 356, angle = -0.12, scale = 0.92 })
  put(ctx, octopus, { x = 434, y = 326 })
  put(ctx, coral, { x = 52, y = 462 })
  put(ctx, anchor, { x = 142, y = 452, angle = -0.2 })
  put(ctx, chest, { x = 240, y = 460 })
  put(ctx, crab, { x = 338, y = 454 })
  shape(ctx, paint.star(424, 456, 5, 19, 9, 0.3), "#ff9a3c")
  for _, bubble in ipairs({
    { 380, 328, 4 },
    { 386, 310, 3 },
    { 378, 294, 5 },
    { 122, 318, 3 },
    { 126, 304, 4 },
    { 78, 286, 3 },
    { 20, 276, 4 },
  }) do
    fill(ctx, oval(table.unpack(bubble)), "rgba(255, 255, 255, 0.2)")
    stroke(ctx, oval(table.unpack(bubble)), "#d8f8ff", 1.1)
  end
end
