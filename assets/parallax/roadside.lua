-- The fifth layer: a road, and what grows and stands beside it, dark against the valley.
local paint = require("lib.paint")
local scenery = require("lib.scenery")
local tela = require("tela")

local box, fill, random, stroke = scenery.box, paint.fill, paint.random, paint.stroke

local WIDTH = 2400
local NIGHT = "#111a2e"
local GREEN = { "#14263a", "#1e4149", "#4d7560" }
local MAPLE = { "#4e2346", "#a23a48", "#ee7a4e" }
local BARK = { "#1b172f", "#32233e", "#8b5058" }
local WOOD = { fill = "#4a3149", shade = "#2a1f39", depth = 4, rim = "#c07c66", rimWidth = 2 }
local STONE = { fill = "#4a4770", shade = "#2a2b4d", depth = 12, rim = "#b688a0", rimWidth = 4 }
local verge = scenery.rolling(WIDTH, 624, { { 4, 4, 0 }, { 11, 2, 1 } })
local road = scenery.rolling(WIDTH, 641, { { 9, 2, 0 }, { 37, 1, 1 } })
local ditch = scenery.rolling(WIDTH, 678, { { 6, 4, 2 }, { 17, 2, 1 } })

local function fence(ctx, from, posts)
  for x = from, from + (posts - 1) * 56, 56 do
    for y = 588, 606, 18 do
      if x < from + (posts - 1) * 56 then
        paint.at(ctx, { x = x, y = y, angle = random(-0.06, 0.06) }, function()
          paint.shape(ctx, box(0, 0, 58, 7), WOOD)
        end)
      end
    end
    paint.at(ctx, { x = x, y = 632, angle = random(-0.07, 0.07) }, function()
      paint.shape(ctx, scenery.polygon({ -5, 0, -5, -53, 1, -58, 5, -52, 5, 0 }), WOOD)
    end)
  end
end

local function lantern(ctx)
  paint.shape(ctx, tela.Path2D("M-5 0V-150H44V-143H4V0Z"), WOOD)
  stroke(ctx, tela.Path2D("M3 -122L22 -143M35 -143V-132"), BARK[1], 3)
  paint.glow(ctx, 35, -114, 64, "#ffc46b", 0.75)
  paint.shape(
    ctx,
    scenery.polygon({ 26, -124, 44, -124, 41, -103, 29, -103 }),
    { fill = "#ffeaa6", ink = BARK[1], line = 2 }
  )
  fill(ctx, scenery.polygon({ 21, -123, 35, -136, 49, -123 }), BARK[1])
  fill(ctx, paint.oval(35, -112, 3, 6), "#ffffff")
end

local function fox(ctx)
  local fur = { fill = "#dd6b3d", shade = "#8f3a40", depth = 5, rim = "#ffb673", rimWidth = 2 }
  paint.shape(
    ctx,
    tela.Path2D("M8 0Q40 4 44 -16Q46 -30 36 -40Q36 -26 26 -20Q16 -14 8 -12Z"),
    fur,
    function()
      fill(
        ctx,
        scenery.polygon({ 28, -44, 30, -23, 36, -26, 38, -20, 48, -26, 48, -44 }),
        "#ffe6cc"
      )
    end
  )
  local body =
    "M-12 0L-11 -18Q-16 -28 -12 -36L-26 -41Q-25 -44 -17 -46L-13 -51L-13 -63L-6 -53L0 -62L2 -48Q4 -42 3 -35Q20 -22 17 0Z"
  paint.shape(ctx, tela.Path2D(body), fur, function()
    fill(ctx, tela.Path2D("M-27 -41Q-12 -43 -6 -38Q-4 -26 -10 -16L-20 -20Z"), "#ffe6cc")
    fill(ctx, tela.Path2D("M-13 0V-10H-6V0ZM-14 -64H2V-58H-14Z"), BARK[1])
  end)
  fill(ctx, paint.oval(-25.5, -42, 1.8), BARK[1])
  fill(ctx, paint.oval(-13, -45.5, 1.6, 1.1), BARK[1])
end

local function boulder(ctx)
  paint.shape(ctx, tela.Path2D("M-52 4L-46 -22L-26 -42L14 -44L40 -30L54 4Z"), STONE, function()
    fill(ctx, tela.Path2D("M14 -44L8 -22L22 4H60V-44Z"), "#393860")
    stroke(ctx, tela.Path2D("M-26 -40L-20 -24L-28 -10M-20 -24L-6 -20"), STONE.shade, 1.5)
  end)
end

local function toadstool(ctx)
  paint.shape(ctx, box(-3, -14, 7, 18, 3), { fill = "#e8c3b0", shade = "#94708a", depth = 3 })
  paint.shape(
    ctx,
    tela.Path2D("M-14 -11Q-11 -26 0 -26Q12 -26 14 -11Q0 -8 -14 -11"),
    { fill = "#d9484f", shade = "#8a2d4c", depth = 4 }
  )
  for _, spot in ipairs({ { -7, -17 }, { 1, -21 }, { 6, -15 } }) do
    fill(ctx, paint.oval(spot[1], spot[2], 2.2, 1.6), "#ffe6cc")
  end
end

local function flower(ctx, x, y)
  local height, lean = random(22, 52), random(-7, 9)
  stroke(
    ctx,
    paint.curve({ x, y, x + lean * 0.3, y - height / 2, x + lean, y - height }),
    "#2a5652",
    1.6
  )
  local color = scenery.pick({ "#ffd9c4", "#f58a7c", "#b79bea", "#ffc869" })
  for petal = 1, 5 do
    local angle = petal * 0.4 * math.pi + lean
    fill(
      ctx,
      paint.oval(
        x + lean + 3.2 * math.cos(angle),
        y - height + 3.2 * math.sin(angle),
        2.8,
        1.9,
        angle
      ),
      color
    )
  end
  fill(ctx, paint.oval(x + lean, y - height, 1.7), "#d9772f")
end

local function grass(ctx, heightAt, count, height, colors)
  scenery.wrap(ctx, WIDTH, 0, function()
    for _ = 1, count do
      local x = random(0, WIDTH)
      scenery.tuft(ctx, x, heightAt(x) + 4, height * random(0.4, 1), scenery.pick(colors))
    end
  end)
end

local function landmarks(ctx)
  local function put(draw, x, y, scale)
    paint.at(ctx, { x = x, y = y, scale = scale }, function()
      draw(ctx)
    end)
  end
  scenery.tree(ctx, 1010, 628, 430, MAPLE, BARK)
  scenery.tree(ctx, 2330, 628, 340, { "#5a3345", "#b86a3f", "#f7b558" }, BARK)
  for _, fir in ipairs({ { 1590, 250 }, { 1770, 300 }, { 1680, 410 } }) do
    scenery.fir(ctx, fir[1], 630, fir[2], GREEN)
  end
  for _, x in ipairs({ 40, 760, 930, 1100, 1520, 1830, 2250 }) do
    scenery.foliage(ctx, x, 614, random(30, 48), GREEN)
  end
  fence(ctx, 130, 4)
  fence(ctx, 1200, 5)
  put(lantern, 1160, 632, 1)
  put(lantern, 2130, 632, 1)
  put(lantern, 84, 632, 1)
  put(boulder, 690, 630, 1)
  put(fox, 684, 588, 0.9)
  put(boulder, 1960, 630, 0.8)
  put(boulder, 2010, 632, 0.45)
  for i, x in ipairs({ 612, 630, 1062, 1080, 1890, 1905 }) do
    put(toadstool, x, 628, i % 2 == 0 and 0.7 or 1.05)
  end
  for _ = 1, 40 do
    local x, y = 1000 + random(-330, 200), random(400, 600)
    fill(ctx, paint.oval(x, y, 4, 1.8, random(0, 3)), MAPLE[math.random(2, 3)])
  end
end

---@param ctx tela.Context
return function(ctx)
  grass(ctx, verge, 420, 26, { GREEN[2], "#2f5a55", GREEN[3] })
  scenery.wrap(ctx, WIDTH, 0, function()
    landmarks(ctx)
  end)
  fill(ctx, scenery.under(ctx, verge), GREEN[2])
  grass(ctx, verge, 260, 16, { GREEN[2] })
  paint.shape(ctx, scenery.under(ctx, road), { fill = "#76506a", rim = "#3a304f", rimWidth = 5 })
  scenery.wrap(ctx, WIDTH, 0, function()
    for _ = 1, 110 do
      fill(
        ctx,
        paint.oval(random(0, WIDTH), random(650, 674), random(12, 50), 1.6),
        scenery.pick({ "#936172", "#61435f" })
      )
    end
    for _ = 1, 70 do
      local size = random(2, 5)
      paint.shape(
        ctx,
        paint.oval(random(0, WIDTH), random(648, 674), size * 1.5, size),
        { fill = "#574565", rim = "#c9928e", rimWidth = 1.6 }
      )
    end
  end)
  grass(ctx, road, 150, 15, { GREEN[2] })
  grass(ctx, ditch, 170, 34, { GREEN[1], "#19323f" })
  fill(ctx, scenery.under(ctx, ditch), GREEN[1])
  scenery.wrap(ctx, WIDTH, 0, function()
    for _ = 1, 26 do
      local x = random(0, WIDTH)
      for _ = 1, 3 do
        flower(ctx, x + random(-22, 22), 704)
      end
    end
  end)
  grass(ctx, scenery.rolling(WIDTH, 700, {}), 150, 36, { NIGHT })
end
