-- Buildings seen from the side. Each stands on the origin; place it with `paint.at`.
local paint = require("lib.paint")
local scenery = require("lib.scenery")
local tela = require("tela")

local box, fill, polygon, stroke = scenery.box, paint.fill, scenery.polygon, paint.stroke
local buildings = {}

local LAMPLIGHT = "#ffd977"

---@class Materials
---@field wall Tones
---@field roof Tones
---@field timber string

---About 80 wide and 65 high.
---@param ctx tela.Context
---@param materials Materials
function buildings.cottage(ctx, materials)
  local wall, roof, timber = materials.wall, materials.roof, materials.timber
  fill(ctx, box(18, -64, 8, 20), wall[1])
  fill(ctx, box(16.5, -66, 11, 3), timber)
  fill(ctx, box(0, -32, 40, 38), wall[1])
  fill(ctx, polygon({ -36, 6, -36, -30, -18, -54, 0, -30, 0, 6 }), wall[3])
  stroke(
    ctx,
    tela.Path2D("M-35 5V-29H0V5M-18 -52V-29M-27 -40L-18 -29L-9 -40M40 5V-28"),
    timber,
    1.5
  )
  paint.shape(ctx, polygon({ -18, -57, 26, -57, 46, -27, 2, -27 }), { fill = roof[2] }, function()
    for y = -51, -27, 6 do
      for x = -20 + (y + 51) * 0.7, 46, 7 do
        stroke(ctx, paint.curve({ x, y - 2, x + 4, y, x + 7, y - 2 }), roof[1], 0.9)
      end
    end
  end)
  stroke(ctx, scenery.line({ -39, -28, -18, -56, 2, -28 }), roof[3], 3)
  fill(ctx, box(-24, -19, 12, 25, { 6, 6, 0, 0 }), timber)
  for x = 7, 25, 18 do
    paint.shape(ctx, box(x, -20, 9, 11), { fill = LAMPLIGHT, ink = timber, line = 1.2 })
    stroke(ctx, scenery.line({ x + 4.5, -20, x + 4.5, -9 }), timber, 1)
  end
end

---About 150 wide and 190 high.
---@param ctx tela.Context
---@param materials Materials
function buildings.windmill(ctx, materials)
  local wall, timber = materials.wall, materials.timber
  paint.shape(ctx, polygon({ -32, 8, -19, -100, 19, -100, 32, 8 }), { fill = wall[3] }, function()
    fill(ctx, polygon({ 10, 8, 5, -100, 40, -100, 40, 8 }), wall[1])
    for _ = 1, 26 do
      fill(ctx, box(paint.random(-30, 24), math.random(0, 19) * -5, 7, 3, 1), wall[2])
    end
  end)
  fill(ctx, tela.Path2D("M-25 -98Q-18 -126 0 -134Q18 -126 25 -98Z"), materials.roof[2])
  fill(ctx, box(-10, -18, 14, 26, { 7, 7, 0, 0 }), timber)
  paint.shape(
    ctx,
    box(-6, -66, 8, 12, { 4, 4, 0, 0 }),
    { fill = LAMPLIGHT, ink = timber, line = 1.2 }
  )
  stroke(
    ctx,
    tela.Path2D(
      "M-35 -33H35M-35 -41H35M-35 -41V-33L-27 -24M35 -41V-33L27 -24M-18 -41v8M0 -41v8M18 -41v8"
    ),
    timber,
    1.6
  )
  for sail = 1, 4 do
    paint.at(ctx, { x = -3, y = -108, angle = 0.6 + sail * math.pi / 2 }, function()
      paint.shape(ctx, box(18, 0, 64, 17), { fill = wall[3], ink = timber, line = 1 })
      stroke(ctx, tela.Path2D("M18 8H82M29 0v17M40 0v17M50 0v17M61 0v17M72 0v17"), timber, 0.8)
      stroke(ctx, scenery.line({ 0, 0, 86, 0 }), timber, 3)
    end)
  end
  fill(ctx, paint.oval(-3, -108, 5), timber)
end

---About 170 wide and 190 high.
---@param ctx tela.Context
---@param materials Materials
function buildings.castle(ctx, materials)
  local wall, roof = materials.wall, materials.roof
  local function tower(x, width, height)
    local half, tip = width / 2, -height - width * 1.7
    fill(ctx, box(x - half, -height, width, height + 30), wall[1])
    fill(ctx, box(x - half, -height + 4, width * 0.55, height + 26), wall[3])
    fill(ctx, polygon({ x - half - 4, -height, x, tip, x + half + 4, -height }), roof[1])
    fill(ctx, polygon({ x - half - 4, -height, x, tip, x + 1, -height }), roof[3])
    stroke(ctx, scenery.line({ x, tip, x, tip - 10 }), roof[1], 1)
    fill(ctx, polygon({ x, tip - 11, x + 12, tip - 8, x, tip - 5 }), roof[3])
    for y = 10 - height, -30, 24 do
      fill(ctx, box(x - 1, y, 4, 8, { 2, 2, 0, 0 }), LAMPLIGHT)
    end
  end
  tower(28, 16, 96)
  tower(-2, 26, 124)
  tower(-32, 18, 80)
  fill(ctx, box(-70, -36, 140, 66), wall[2])
  for x = -66, 66, 9 do
    fill(ctx, box(x, -41, 5, 6), wall[2])
  end
  fill(ctx, box(-9, -20, 18, 40, { 9, 9, 0, 0 }), materials.timber)
  tower(-70, 22, 52)
  tower(66, 22, 58)
end

return buildings
