local picture = require("spec.support.picture")
local random = require("spec.raster.random")

local function trace(ctx, points, isReversed)
  for i = 1, #points do
    local point = points[isReversed and #points + 1 - i or i]
    ctx[i == 1 and "moveTo" or "lineTo"](ctx, point[1], point[2])
  end
end

describe("subpaths that wind opposite ways", function()
  it("leave no gap between two rectangles", function()
    local ctx = picture.context(20, 4)
    ctx:rect(0, 0, 10.5, 4)
    ctx:rect(20, 0, -9.5, 4)
    ctx:fill()
    assert.equal(80, picture.ink(ctx))
  end)

  it("leave no gap between the turned halves of a heart", function()
    local ctx = picture.context(80, 80)
    ctx:translate(40, 40)
    ctx:rotate(0.3)
    for _, side in ipairs({ 1, -1 }) do
      ctx:moveTo(0, -15)
      ctx:bezierCurveTo(25 * side, -40, 50 * side, 0, 0, 30)
    end
    ctx:fill()
    for y = 30, 60 do
      for x = 32, 44 do
        assert.equal(255, picture.pixel(ctx, x, y)[4])
      end
    end
  end)

  it("open no gap beside a shape with holes", function()
    local ctx = picture.context(20, 4)
    ctx:rect(0, 0, 10.5, 4)
    ctx:rect(10.5, 0, 9.5, 4)
    for x = 13, 17, 2 do
      ctx:rect(x, 1, -1, 1)
    end
    ctx:fill()
    assert.equal(77, picture.ink(ctx))
  end)

  it("fill a mesh of triangles solidly", function()
    math.randomseed(1)
    for _ = 1, 20 do
      local ctx, corners = picture.context(40, 40), {}
      for i = 0, 48 do
        corners[i] =
          { i % 7 * 8 - 4 + random.between(-1, 1), i // 7 * 8 - 4 + random.between(-1, 1) }
      end
      for i = 0, 40 do
        for _, third in ipairs(i % 7 < 6 and { i + 1, i + 7 } or {}) do
          trace(ctx, { corners[i], corners[third], corners[i + 8] }, math.random(2) == 1)
        end
      end
      ctx:fill()
      assert.near(1600, picture.ink(ctx), 2)
    end
  end)
end)

local SIDE, LINES = 16, 64

-- Alpha by pixel, from LINES scan lines a row, each of which is filled exactly.
local function reference(shapes, rule)
  local alpha, crossings = {}, {}
  for line = 0, SIDE * LINES - 1 do
    crossings[line], alpha[line // LINES * SIDE + line % SIDE] = {}, 0
  end
  for _, points in ipairs(shapes) do
    for k, a in ipairs(points) do
      local b = points[k % #points + 1]
      local first = math.max(math.ceil(math.min(a[2], b[2]) * LINES - 0.5), 0)
      local last = math.min(math.ceil(math.max(a[2], b[2]) * LINES - 0.5), SIDE * LINES) - 1
      for line = first, last do
        local x = a[1] + ((line + 0.5) / LINES - a[2]) / (b[2] - a[2]) * (b[1] - a[1])
        local steps = math.floor(math.min(math.max(x, 0), SIDE) * 4096)
        table.insert(crossings[line], 2 * steps + (b[2] > a[2] and 1 or 0))
      end
    end
  end
  for line = 0, SIDE * LINES - 1 do
    local list, winding = crossings[line], 0
    table.sort(list)
    for k = 1, #list - 1 do
      winding = winding + list[k] % 2 * 2 - 1
      if (rule == "evenodd" and winding % 2 or winding) ~= 0 then
        local from, to = list[k] // 2 / 4096, list[k + 1] // 2 / 4096
        for x = math.floor(from), math.ceil(to) - 1 do
          local at = line // LINES * SIDE + x
          alpha[at] = alpha[at] + (math.min(to, x + 1) - math.max(from, x)) * 255 / LINES
        end
      end
    end
  end
  return alpha
end

local function largestError(ctx, alpha)
  local bytes, largest = ctx:getImageData(0, 0, SIDE, SIDE):getBytes(), 0
  for at = 0, SIDE * SIDE - 1 do
    largest = math.max(largest, math.abs(bytes:byte(4 * at + 4) - alpha[at]))
  end
  return largest
end

local function filled(shapes, rule, ctx)
  ctx = ctx or picture.context(SIDE, SIDE)
  for _, points in ipairs(shapes) do
    trace(ctx, points)
  end
  ctx:fill(rule)
  return ctx
end

local function anywhere()
  return random.between(-4, SIDE + 4)
end

-- Shapes with these corners often touch, share an edge, or overlap along one.
local function onGrid()
  return math.random(-1, 5) * 3.75 + 0.625
end

local function polygons(count, corners, coordinate)
  local shapes = {}
  for i = 1, count do
    shapes[i] = {}
    for k = 1, corners do
      shapes[i][k] = { coordinate(), coordinate() }
    end
  end
  return shapes
end

local function rectangle(x, y, right, bottom)
  return { { x, y }, { right, y }, { right, bottom }, { x, bottom } }
end

describe("edges that share a pixel follow the fill rule", function()
  before_each(function()
    math.randomseed(3)
  end)

  local kinds = {
    {
      "in a scribble",
      10,
      function()
        return polygons(1, math.random(4, 20), anywhere)
      end,
    },
    {
      "in shapes that touch",
      20,
      function()
        return polygons(math.random(2, 5), math.random(3, 5), onGrid)
      end,
    },
    {
      "in rectangles that touch",
      20,
      function()
        local shapes = {}
        for i = 1, 8 do
          shapes[i] = rectangle(onGrid(), onGrid(), onGrid(), onGrid())
        end
        return shapes
      end,
    },
    {
      "in a shape that is there several times",
      6,
      function()
        local shape = polygons(1, 5, anywhere)[1]
        return table.move({ shape, shape, shape, shape }, 1, math.random(2, 4), 1, {})
      end,
    },
    {
      "in hundreds of small shapes",
      2,
      function()
        local shapes = polygons(300, 3, math.random)
        for _, points in ipairs(shapes) do
          local x, y = anywhere(), anywhere()
          for _, point in ipairs(points) do
            point[1], point[2] = x + 3 * point[1], y + 3 * point[2]
          end
        end
        return shapes
      end,
    },
    {
      "in long, wavy outlines",
      3,
      function()
        local shapes = {}
        for i = 1, 3 do
          shapes[i] = {}
          for k = 1, 400 do
            local radius, angle = 6 + 0.6 * math.sin(k / 9 + i), k * math.pi / 200 * (i % 2 * 2 - 1)
            shapes[i][k] = { 8 + radius * math.cos(angle), 8 + radius * math.sin(angle) }
          end
        end
        return shapes
      end,
    },
  }
  for _, kind in ipairs(kinds) do
    local name, rounds, make = table.unpack(kind)
    for _, rule in ipairs({ "nonzero", "evenodd" }) do
      it(name .. ", by " .. rule, function()
        for round = 1, rounds do
          local shapes = make()
          assert.near(
            0,
            largestError(filled(shapes, rule), reference(shapes, rule)),
            4,
            "round " .. round
          )
        end
      end)
    end
  end

  it("in a clip", function()
    for _, rule in ipairs({ "nonzero", "evenodd" }) do
      local ctx, shapes = picture.context(SIDE, SIDE), polygons(5, 4, onGrid)
      for _, points in ipairs(shapes) do
        trace(ctx, points)
      end
      ctx:clip(rule)
      ctx:fillRect(0, 0, SIDE, 8)
      ctx:fillRect(0, 8, SIDE, SIDE)
      assert.near(0, largestError(ctx, reference(shapes, rule)), 4)
    end
  end)

  it("in a stroke that crosses itself, and at its joins", function()
    for _ = 1, 20 do
      local ctx, points, shapes = picture.context(SIDE, SIDE), polygons(1, 6, anywhere)[1], {}
      ctx.lineWidth, ctx.lineJoin, ctx.lineCap = random.between(1.01, 3), "round", "round"
      trace(ctx, points)
      ctx:stroke()
      for i = 2, #points do -- each segment sweeps a capsule
        local a, b, capsule = points[i - 1], points[i], {}
        local heading = math.atan(b[2] - a[2], b[1] - a[1])
        for k = 0, 33 do
          local centre, angle = k < 17 and b or a, heading + ((k - k // 17) / 16 - 0.5) * math.pi
          capsule[k + 1] = {
            centre[1] + ctx.lineWidth / 2 * math.cos(angle),
            centre[2] + ctx.lineWidth / 2 * math.sin(angle),
          }
        end
        table.insert(shapes, capsule)
      end
      -- The stroker draws a round join as chords, which may lie 0.06 pixels inside it.
      assert.near(0, largestError(ctx, reference(shapes, "nonzero")), 14)
    end
  end)

  it("in glyphs that overlap", function()
    local once, twice = picture.context(60, 60), picture.context(60, 60)
    for ctx, text in pairs({ [once] = "O", [twice] = "OO" }) do
      ctx.font = "40px sans-serif"
      ctx.letterSpacing = -ctx:measureText("O").width .. "px"
      ctx:rotate(0.2)
      ctx:fillText(text, 15, 40)
    end
    assert.is_true(picture.ink(once) > 100)
    assert.near(0, picture.difference(once, twice), 4)
  end)

  it("in a line that is stroked there and back", function()
    local ctx = picture.context(SIDE, SIDE)
    trace(ctx, { { 0, 8 }, { SIDE, 8 } })
    ctx:closePath()
    ctx:stroke()
    picture.expect({ 0, 0, 0, 128 }, ctx, 8, 7, 1)
  end)

  it("within the error of 16 samples, in a path with millions of crossings", function()
    local shape = rectangle(2.5, 2.25, 9.5, 12.75)
    local shapes = { shape, shape, shape, rectangle(14.25, 2.25, 9.5, 12.75) }
    for _, rule in ipairs({ "nonzero", "evenodd" }) do
      local ctx = picture.context(3000, SIDE)
      for _ = 1, 5000 do
        ctx:lineTo(random.between(20, 3000), anywhere())
      end
      assert.near(0, largestError(filled(shapes, rule, ctx), reference(shapes, rule)), 17)
    end
  end)

  it("within the error of 16 samples, beside more shapes than are swept", function()
    for round = 1, 6 do
      local rule, shapes = round % 2 == 0 and "nonzero" or "evenodd", polygons(3, 4, anywhere)
      local ctx = picture.context(40, 100)
      for i = 1, 8200 do
        ctx:rect(20 + i % 19, i % 97, 0.5, 0.5)
      end
      local top = 11 * round -- some of these straddle two bands
      ctx:translate(0, top)
      filled(shapes, rule, ctx)
      local part = picture.context(SIDE, SIDE)
      part:drawImage(ctx.canvas, 0, -top)
      assert.near(0, largestError(part, reference(shapes, rule)), 48)
      assert.near(picture.ink(filled(shapes, rule)), picture.ink(part), 1)
    end
  end)

  it("in a star that goes round twice, and in one convex shape inside another", function()
    local star = {}
    for k = 1, 5 do
      star[k] = { 8 + 8 * math.cos(k * 0.8 * math.pi), 8 + 8 * math.sin(k * 0.8 * math.pi) }
    end
    for _, shapes in ipairs({
      { star },
      { rectangle(1.5, 1.5, 14.5, 14.5), rectangle(1.5, 4, 9.5, 9) },
    }) do
      for _, rule in ipairs({ "nonzero", "evenodd" }) do
        assert.near(0, largestError(filled(shapes, rule), reference(shapes, rule)), 4)
      end
    end
  end)
end)
