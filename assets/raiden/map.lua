-- Islands from the air, in muted colours so that the planes stand out.
local paint = require("lib.paint")
local scenery = require("lib.scenery")
local tela = require("tela")

local box, fill, random, stroke = scenery.box, paint.fill, paint.random, paint.stroke

local WIDTH, HEIGHT = 320, 960
local SHADOW = "rgba(12, 30, 50, 0.4)"
local JUNGLE = { "#24524a", "#33704f", "#57925a" }
local COASTS = {
  {
    -40,
    50,
    30,
    36,
    84,
    58,
    112,
    104,
    160,
    132,
    176,
    184,
    146,
    226,
    158,
    280,
    122,
    330,
    70,
    338,
    36,
    380,
    -40,
    390,
  },
  {
    360,
    410,
    290,
    420,
    246,
    456,
    190,
    470,
    150,
    520,
    156,
    590,
    132,
    650,
    160,
    716,
    220,
    740,
    262,
    790,
    360,
    800,
  },
  { 248, 56, 276, 44, 298, 70, 286, 104, 256, 112, 238, 88 },
  { 30, 820, 70, 796, 112, 822, 122, 866, 90, 904, 44, 896, 20, 862 },
  { 30, 560, 50, 548, 64, 566, 50, 588, 30, 584 },
}

---@return tela.Path2D
local function coastline()
  local land = tela.Path2D()
  for _, coast in ipairs(COASTS) do
    local points, ragged = {}, #coast / 3
    for i = 1, #coast, 2 do
      local j = (i + 1) % #coast + 1
      local midX, midY = (coast[i] + coast[j]) / 2, (coast[i + 1] + coast[j + 1]) / 2
      table.move(
        { coast[i], coast[i + 1], midX + random(-ragged, ragged), midY + random(-ragged, ragged) },
        1,
        4,
        #points + 1,
        points
      )
    end
    land:addPath(paint.spline(points))
  end
  return land
end

local function sea(ctx, land)
  for i, color in ipairs({ "#1d4f79", "#215f86", "#2a7693", "#3b92a0" }) do
    scenery.wrap(ctx, 0, HEIGHT, function()
      stroke(ctx, land, color, ({ 96, 62, 36, 16 })[i])
    end)
  end
  scenery.wrap(ctx, 0, HEIGHT, function()
    for _ = 1, 170 do
      paint.at(
        ctx,
        { x = random(0, WIDTH), y = random(0, HEIGHT), scale = random(0.6, 1.1) },
        function()
          stroke(ctx, tela.Path2D("M-8 0q4 3 8 -1q4 4 8 1"), "rgba(150, 215, 230, 0.2)", 1.3)
        end
      )
    end
  end)
  ctx:setLineDash({ 22, 7, 6, 9, 40, 12 })
  stroke(ctx, land, "rgba(215, 242, 235, 0.35)", 7)
  ctx:setLineDash({})
  stroke(ctx, land, "#b5dcd2", 2.5)
end

local function house(ctx, x, y, width, height, roof)
  fill(ctx, box(x + 2, y + 3, width, height), SHADOW)
  fill(ctx, box(x, y, width, height), roof)
  fill(ctx, box(x, y + height / 2, width, height / 2), "rgba(30, 20, 50, 0.3)")
  fill(ctx, box(x + 2, y + 1, 2, 2), "#3d3948")
end

local function farms(ctx)
  for row = 0, 2 do
    for column = 0, 2 do
      local x, y, color =
        column * 38,
        row * 31,
        ({ "#9a9c58", "#6d9450", "#8c7b50", "#7fa05a" })[(row * 2 + column) % 4 + 1]
      paint.shape(
        ctx,
        box(x, y, 35, 28, 2),
        { fill = color, ink = JUNGLE[2], line = 1.5 },
        function()
          for line = 1, 35, 4 do
            fill(
              ctx,
              (row + column) % 2 == 0 and box(x + line, y, 1.5, 28) or box(x, y + line, 35, 1.5),
              "rgba(40, 50, 30, 0.2)"
            )
          end
        end
      )
    end
  end
  stroke(ctx, tela.Path2D("M-30 112H100Q124 112 126 90V50"), "#b0a279", 5)
  for i = 0, 5 do
    house(ctx, 6 + i * 18, i % 2 == 0 and 98 or 118, 14, 10, i % 3 == 0 and "#8d97a6" or "#b36c55")
  end
end

local function airfield(ctx)
  fill(ctx, box(10, 46, 62, 96, 5), "#77827f")
  paint.shape(ctx, box(-16, 0, 32, 200, 2), { fill = "#505b68", ink = "#8c958c", line = 1.5 })
  for y = 28, 165, 17 do
    fill(ctx, box(-1, y, 2, 9), "#b7bfc0")
  end
  for x = -12, 12, 5.5 do
    fill(ctx, box(x, 5, 2.5, 14), "#b7bfc0")
    fill(ctx, box(x, 181, 2.5, 14), "#b7bfc0")
  end
  for y = 52, 82, 30 do
    fill(ctx, box(47, y + 4, 30, 23, 2), SHADOW)
    fill(
      ctx,
      box(44, y, 30, 23, 2),
      scenery.down(ctx, y, y + 23, { "#8797a0", "#b1bdbd", "#7a8a96", "#556272" })
    )
    for x = 48, 72, 5 do
      fill(ctx, box(x, y, 1, 23), "rgba(20, 30, 50, 0.2)")
    end
  end
  stroke(ctx, paint.oval(48, 125, 11), "#c4b56b", 1.4)
  stroke(ctx, tela.Path2D("M44 120v10M52 120v10M44 125h8"), "#c4b56b", 1.6)
end

local function ship(ctx)
  for y = -28, 90, 3 do
    local foam = paint.alpha("#cdeaf0", 0.3 * (1 - (y + 28) / 120))
    for side = -1, 1, 2 do
      fill(ctx, paint.oval(side * (2 + (y + 28) ^ 0.7 + random(-1, 1)), y, random(1, 2.4), 4), foam)
    end
    fill(ctx, paint.oval(random(-3, 3), y + 20, random(2, 5)), foam)
  end
  paint.shape(
    ctx,
    tela.Path2D("M0 -32Q8 -22 8 -8V24Q8 30 0 30Q-8 30 -8 24V-8Q-8 -22 0 -32"),
    { fill = "#7d8b99", ink = "#2a3c55", line = 1 }
  )
  for i, color in ipairs({ "#a5604f", "#b39a5a", "#4f8a8a" }) do
    house(ctx, -5, -26 + i * 10, 10, 8, color)
  end
  house(ctx, -6, 17, 12, 7, "#c5ced2")
end

local function jungle(ctx, x, y, radiusX, radiusY)
  for i = 1, radiusX * radiusY // 34 do
    local reach = math.sqrt(1 - (i - 1) * 34 / (radiusX * radiusY))
    local treeX, treeY =
      x + radiusX * reach * math.cos(i * 2.4), y + radiusY * reach * math.sin(i * 2.4)
    local size = random(3.5, 6)
    fill(ctx, paint.oval(treeX + 2, treeY + 3, size + 2.5), SHADOW)
    local look =
      { fill = JUNGLE[2], shade = JUNGLE[1], depth = 2.5, rim = JUNGLE[3], rimWidth = 2.5 }
    paint.shape(ctx, scenery.puff(treeX, treeY, size, size, 2.8), look)
  end
end

local function rocks(ctx, x, y)
  fill(ctx, paint.spline(scenery.blob(x, y, 26, 20, 8, 0.2)), "#215f86")
  fill(ctx, paint.spline(scenery.blob(x, y, 17, 13, 8, 0.2)), "#2a7693")
  for i = 1, 3 do
    local rock = scenery.blob(
      x + 4 * i * math.cos(x + i * 2.4),
      y + 3.5 * i * math.sin(x + i * 2.4),
      7.5 - i * 1.6,
      7 - i * 1.5,
      6,
      0.25
    )
    local look = { fill = "#6c7686", ink = "#6fb0bd", line = 1.2, shade = SHADOW, depth = 2.5 }
    paint.shape(ctx, scenery.polygon(rock), look)
  end
end

local function volcano(ctx, x, y)
  for i, color in ipairs({ "#4d6a4f", "#6a7059", "#7b7468", "#8e8378" }) do
    local radius = 40 - i * 7
    local terrace = paint.spline(scenery.blob(x - i / 2, y - i / 2, radius, radius, 16, 0.16))
    paint.shape(
      ctx,
      terrace,
      { fill = color, shade = SHADOW, depth = 4, rim = "rgba(255, 240, 200, 0.22)", rimWidth = 2 }
    )
  end
  local lake = { fill = "#3b92a0", rim = "#2b3448", rimWidth = 3 }
  paint.shape(ctx, paint.spline(scenery.blob(x - 2, y - 3, 7, 7, 8, 0.15)), lake)
end

---@param ctx tela.Context
return function(ctx)
  local land = coastline()
  fill(ctx, box(0, 0, WIDTH, HEIGHT), "#1a436d")
  sea(ctx, land)
  paint.shape(ctx, land, { fill = "#58884f" }, function()
    for _ = 1, 130 do
      fill(
        ctx,
        paint.spline(scenery.blob(random(0, WIDTH), random(0, HEIGHT), 18, 11, 7, 0.35)),
        scenery.pick({ "#619152", "#4f7f4d" })
      )
    end
    stroke(ctx, land, "#7c9657", 21)
    stroke(ctx, land, "#c2b383", 14)
    stroke(ctx, land, "#a39f7c", 4)
  end)
  paint.at(ctx, { x = 4, y = 146, angle = -0.12 }, function()
    farms(ctx)
  end)
  paint.at(ctx, { x = 206, y = 500, angle = 0.08 }, function()
    airfield(ctx)
  end)
  for _, wood in ipairs({
    { 35, 92, 52, 34 },
    { 14, 320, 42, 34 },
    { 88, 301, 30, 14 },
    { 298, 480, 40, 40 },
    { 290, 715, 46, 48 },
    { 314, 590, 16, 70 },
    { 268, 78, 12, 15 },
    { 71, 852, 33, 35 },
  }) do
    jungle(ctx, table.unpack(wood))
  end
  volcano(ctx, 71, 850)
  for _, reef in ipairs({ { 196, 372 }, { 232, 884 }, { 150, 24 }, { 96, 452 } }) do
    rocks(ctx, reef[1], reef[2])
  end
  for _, place in ipairs({
    { x = 256, y = 264, angle = 0.35 },
    { x = 62, y = 672, angle = 2.9, scale = 0.75 },
  }) do
    paint.at(ctx, place, function()
      ship(ctx)
    end)
  end
end
