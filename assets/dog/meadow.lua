-- A meadow behind the dog. It keeps to pale, cool colours, so that the dog stands out.
local paint = require("lib.paint")
local scenery = require("lib.scenery")

local SIZE = 600
local CLOUD = { "#cfe9f7", "#f0f9fd", "#ffffff" }
local LEAVES, BARK = { "#6fbf9a", "#86cfa2", "#a5dfae" }, { "#7d9a8c", "#93ab98", "#a9bda6" }

---@param ctx tela.Context
---@param level number
---@param waves number[][]
---@param color string
local function hill(ctx, level, waves, color)
  paint.fill(ctx, scenery.under(ctx, scenery.rolling(SIZE, level, waves)), color)
end

---@param ctx tela.Context
local function fence(ctx)
  for _, y in ipairs({ 428, 450 }) do
    paint.fill(ctx, scenery.box(0, y, SIZE, 7), "#d5e8dc")
  end
  for x = 8, SIZE, 38 do
    paint.fill(ctx, scenery.box(x, 412, 15, 70, { 8, 8, 0, 0 }), "#f4faf0")
  end
end

scenery.picture("dog/meadow.png", SIZE, SIZE, function(ctx)
  ctx.fillStyle = scenery.down(ctx, 0, 400, { "#8fd0f5", "#e6f7fb" })
  ctx:fillRect(0, 0, SIZE, SIZE)
  scenery.cloud(ctx, 105, 150, 170, CLOUD)
  scenery.cloud(ctx, 540, 115, 130, CLOUD)
  hill(ctx, 345, { { 1, 22, 1 }, { 3, 8, 0 } }, "#b5e2d8")
  scenery.tree(ctx, 40, 410, 150, LEAVES, BARK)
  scenery.tree(ctx, 565, 405, 115, LEAVES, BARK)
  hill(ctx, 395, { { 1, 10, 4 }, { 2, 6, 1 } }, "#9ed9a8")
  fence(ctx)
  hill(ctx, 474, { { 2, 3, 0 } }, "#a9e07f")
  for _ = 1, 34 do
    local x, y = paint.random(0, SIZE), paint.random(486, 565)
    scenery.tuft(ctx, x, y, paint.random(8, 15), "#84c966")
  end
  for _ = 1, 14 do
    local x, y = paint.random(0, SIZE), paint.random(484, 520)
    paint.fill(ctx, scenery.puff(x, y, 3.5, 3, 2), "#ffffff")
    paint.fill(ctx, paint.oval(x, y, 2, 2), "#ffd24a")
  end
end)
