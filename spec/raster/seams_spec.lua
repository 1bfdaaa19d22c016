local picture = require("spec.support.picture")
local random = require("spec.raster.random")

local function trace(ctx, points, isReversed)
  for i = 1, #points do
    local point = points[isReversed and #points + 1 - i or i]
    ctx[i == 1 and "moveTo" or "lineTo"](ctx, point[1], point[2])
  end
end

-- Whether no edge's line can cross the pixel that holds the point.
local function isClearOfEdges(shapes, x, y)
  for _, points in ipairs(shapes) do
    for k, a in ipairs(points) do
      local b = points[k % #points + 1]
      local dx, dy = b[1] - a[1], b[2] - a[2]
      if math.abs(dx * (y - a[2]) - dy * (x - a[1])) < 1.5 * math.sqrt(dx * dx + dy * dy) then
        return false
      end
    end
  end
  return true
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

  -- The corners lie on a coarse grid, so that the shapes often touch, and often overlap.
  it("still cancel wherever they overlap", function()
    math.randomseed(2)
    for _ = 1, 400 do
      local ctx, shapes = picture.context(40, 40), {}
      for i = 1, math.random(2, 4) do
        shapes[i] = {}
        for k = 1, math.random(3, 4) do
          shapes[i][k] = { math.random(0, 4) * 10, math.random(0, 4) * 10 }
        end
        trace(ctx, shapes[i])
      end
      ctx:fill()
      for _ = 1, 30 do
        local x, y, winding = random.between(0, 40), random.between(0, 40), 0
        for _, points in ipairs(shapes) do
          for k, a in ipairs(points) do
            local b = points[k % #points + 1]
            if
              (a[2] <= y) ~= (b[2] <= y) and a[1] + (y - a[2]) / (b[2] - a[2]) * (b[1] - a[1]) > x
            then
              winding = winding + (b[2] > a[2] and 1 or -1)
            end
          end
        end
        assert.equal(winding ~= 0, ctx:isPointInPath(x, y))
        if isClearOfEdges(shapes, x, y) then
          assert.near(winding ~= 0 and 255 or 0, picture.pixel(ctx, x // 1, y // 1)[4], 1)
        end
      end
    end
  end)
end)
