-- The fourth layer: a village among fields and woods, low enough in places to show the lake.
local buildings = require("lib.buildings")
local paint = require("lib.paint")
local scenery = require("lib.scenery")

local down, fill, random = scenery.down, paint.fill, paint.random

local WIDTH = 2400
local FIR = { "#2d4668", "#375b73", "#7a8a86" }
local BARK = { "#3a3558", "#4d3f60", "#96687a" }
local LEAVES = {
  { "#874a6c", "#cf6c66", "#fba670" },
  { "#8d5c69", "#d9925f", "#ffd083" },
  { "#36586e", "#55827b", "#aab581" },
}
local HOUSE = {
  wall = { "#8d7196", "#d3a09d", "#f7cbb0" },
  roof = { "#6a3a60", "#a14f68", "#e07f72" },
  timber = "#47365a",
}
local back = scenery.rolling(WIDTH, 552, { { 2, 26, -0.3 }, { 5, 12, 2.6 } })
local front = scenery.rolling(WIDTH, 590, { { 3, 12, 2 }, { 7, 7, 1 } })

local function building(ctx, draw, x, scale)
  paint.at(ctx, { x = x, y = back(x) + 10, scale = scale }, function()
    draw(ctx, HOUSE)
  end)
end

local function wood(ctx, from, to)
  for x = from, to, 17 do
    local bulk = 0.55 + 0.45 * math.sin(math.pi * (x - from) / (to - from))
    scenery.fir(ctx, x + random(-6, 6), back(x) + random(4, 16), random(75, 125) * bulk, FIR)
  end
  for x = from + 30, to, 85 do
    scenery.tree(ctx, x + random(-20, 20), back(x) + 22, random(58, 84), scenery.pick(LEAVES), BARK)
  end
end

local function sheep(ctx, x, y)
  paint.stroke(
    ctx,
    scenery.line({ x - 4, y + 8, x - 4, y, x + 4, y, x + 4, y + 8 }),
    HOUSE.timber,
    1.6
  )
  paint.shape(
    ctx,
    scenery.puff(x, y, 6, 3, 2.6),
    { fill = "#ffe3cf", shade = "#b79bb5", depth = 3 }
  )
  fill(ctx, paint.oval(x - 9, y + 1, 3.4, 2.3, -0.8), HOUSE.timber)
end

---@param ctx tela.Context
return function(ctx)
  local meadow = {
    fill = down(ctx, 510, 620, { "#8f9a74", "#557a74", "#3b5d6d" }),
    rim = "#dcc088",
    rimWidth = 3,
  }
  paint.shape(ctx, scenery.under(ctx, back), meadow, function()
    for _, field in ipairs({ 690, 1830 }) do
      for row = 0, 17 do
        local x = field + row * 13
        local furrow =
          paint.curve({ x, back(x) - 4, x + row * 3 - 45, back(x) + 24, x + row * 5 - 110, 625 })
        paint.stroke(ctx, furrow, row % 2 == 0 and "#d9a56d" or "#a97f6b", 13)
      end
    end
  end)
  scenery.wrap(ctx, WIDTH, 0, function()
    wood(ctx, -170, 130)
    wood(ctx, 1330, 1640)
    wood(ctx, 1000, 1110)
    building(ctx, buildings.windmill, 790, 0.85)
    for _, house in ipairs({
      { 640, 0.7 },
      { 930, 0.8 },
      { 1180, 0.75 },
      { 1265, 0.9 },
      { 1730, 0.85 },
      { 2110, 0.8 },
    }) do
      building(ctx, buildings.cottage, house[1], house[2])
      scenery.foliage(ctx, house[1] + 36, back(house[1]) + 11, 15, scenery.pick(LEAVES))
      scenery.foliage(ctx, house[1] - 33, back(house[1]) + 13, 10, LEAVES[3])
    end
    for _, x in ipairs({ 500, 535, 590, 1690, 2040, 2165 }) do
      sheep(ctx, x, back(x) + random(8, 16))
    end
  end)
  local bank =
    { fill = down(ctx, 570, 640, { "#436d70", "#2b4a61" }), rim = "#86997c", rimWidth = 2.5 }
  paint.shape(ctx, scenery.under(ctx, front), bank)
  scenery.wrap(ctx, WIDTH, 0, function()
    for _ = 1, 34 do
      local x = random(0, WIDTH)
      scenery.foliage(ctx, x, front(x) + 2, random(11, 21), { "#2d4c64", "#416e72", "#7f9b7c" })
    end
  end)
end
