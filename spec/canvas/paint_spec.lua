local helpers = require("spec.canvas.helpers")
local picture = require("spec.support.picture")
local tela = require("tela")

local RED, LIME, BLUE, CLEAR = helpers.RED, helpers.LIME, helpers.BLUE, helpers.CLEAR

describe("a gradient", function()
  local ctx
  before_each(function()
    ctx = picture.context()
  end)

  local function fill_red_to_blue(gradient)
    gradient:addColorStop(1, "blue")
    gradient:addColorStop(0, "red")
    helpers.fill(ctx, gradient)
  end

  -- `offset_at` gives the offset at a point.
  local function expect_offsets(offset_at)
    for y = 0, 99, 7 do
      for x = 0, 99, 7 do
        local t = math.max(0, math.min(1, offset_at(x + 0.5, y + 0.5)))
        picture.expect({ 255 * (1 - t), 0, 255 * t, 255 }, ctx, x, y, 1.1)
      end
    end
  end

  it("runs along a line", function()
    fill_red_to_blue(ctx:createLinearGradient(20, 10, 50, 50))
    expect_offsets(function(x, y)
      return ((x - 20) * 30 + (y - 10) * 40) / 2500
    end)
  end)

  it("runs between two circles with one centre", function()
    fill_red_to_blue(ctx:createRadialGradient(50, 50, 10, 50, 50, 40))
    expect_offsets(function(x, y)
      return (math.sqrt((x - 50) ^ 2 + (y - 50) ^ 2) - 10) / 30
    end)
  end)

  it("runs from a focus off the centre", function()
    fill_red_to_blue(ctx:createRadialGradient(30, 50, 0, 50, 50, 40))
    expect_offsets(function(x, y) -- the root of (x - 30 - 20 t)^2 + (y - 50)^2 = (40 t)^2
      local u, v = x - 30, y - 50
      return (math.sqrt(400 * u * u + 1200 * (u * u + v * v)) - 20 * u) / 1200
    end)
  end)

  it("is clear outside its cone", function()
    fill_red_to_blue(ctx:createRadialGradient(20, 50, 10, 60, 50, 10))
    picture.expect(BLUE, ctx, 90, 50)
    picture.expect(CLEAR, ctx, 50, 30)
  end)

  it("runs clockwise round a point, from its start angle", function()
    fill_red_to_blue(ctx:createConicGradient(1, 40, 60))
    expect_offsets(function(x, y)
      return (math.atan(y - 60, x - 40) - 1) / (2 * math.pi) % 1
    end)
  end)

  it("follows the transform at the time of drawing", function()
    local gradient = ctx:createLinearGradient(0, 0, 25, 0)
    ctx:scale(4, 1)
    fill_red_to_blue(gradient)
    expect_offsets(function(x)
      return x / 100
    end)
  end)

  it("keeps the order of stops at one offset, however many there are", function()
    local gradient = ctx:createLinearGradient(0, 0, 100, 0)
    for x = 99, 1, -1 do
      gradient:addColorStop(x / 100, x % 2 == 0 and "red" or "lime")
      gradient:addColorStop(x / 100, x % 2 == 0 and "lime" or "red")
    end
    helpers.fill(ctx, gradient)
    for x = 0, 99 do
      picture.expect(x % 2 == 0 and LIME or RED, ctx, x, 0)
    end
  end)

  it("mixes colour and alpha apart", function()
    local gradient = ctx:createLinearGradient(0.5, 0, 100.5, 0)
    gradient:addColorStop(0, "red")
    gradient:addColorStop(1, "rgba(0, 0, 255, 0)")
    picture.expect({ 128, 0, 128, 128 }, helpers.fill(ctx, gradient), 50, 0, 2)
  end)

  it("paints nothing with no stops or no extent", function()
    helpers.fill(ctx, ctx:createLinearGradient(0, 0, 100, 0))
    fill_red_to_blue(ctx:createLinearGradient(5, 5, 5, 5))
    fill_red_to_blue(ctx:createRadialGradient(5, 5, 9, 5, 5, 9))
    assert.equal(0, picture.ink(ctx))
  end)

  it("stays live once set, but leaves earlier drawings alone", function()
    local gradient = ctx:createLinearGradient(0, 0, 1, 0)
    ctx.strokeStyle = gradient
    gradient:addColorStop(0, "red")
    ctx:strokeRect(10.5, 10.5, 5, 5)
    gradient:addColorStop(1, "lime")
    ctx:strokeRect(30.5, 10.5, 5, 5)
    picture.expect(RED, ctx, 10, 10)
    picture.expect(LIME, ctx, 30, 10)
    assert.is_true(ctx.strokeStyle == gradient)
    assert.is_false(ctx.strokeStyle == ctx:createLinearGradient(0, 0, 1, 0))
  end)
end)

describe("a pattern", function()
  local ctx, tile
  before_each(function()
    ctx, tile = picture.context(), helpers.sheet(10, "red", "lime")
  end)

  for _, row in ipairs({
    { "repeat", 10000 },
    { "", 10000 },
    { nil, 10000 },
    { "repeat-x", 1000 },
    { "repeat-y", 2000 },
    { "no-repeat", 200 },
  }) do
    it(("covers its part of the plane with %q"):format(row[1]), function()
      assert.equal(row[2], picture.ink(helpers.fill(ctx, ctx:createPattern(tile, row[1]))))
    end)
  end

  it("starts at the origin, under both transforms", function()
    local pattern = ctx:createPattern(tile, "repeat")
    pattern:setTransform(tela.DOMMatrix():scale(2))
    ctx.imageSmoothingEnabled = false
    ctx:translate(50, 0)
    helpers.fill(ctx, pattern, -50, 0, 100, 100)
    picture.expect(LIME, ctx, 49, 50)
    picture.expect(RED, ctx, 50, 50)
    picture.expect(RED, ctx, 69, 50)
    picture.expect(LIME, ctx, 70, 50)
    assert.is_true(ctx.fillStyle == pattern)
  end)

  it("is smoothed across the seam of its tile", function()
    ctx:translate(0.5, 0)
    picture.expect(
      { 128, 128, 0, 255 },
      helpers.fill(ctx, ctx:createPattern(tile, "repeat")),
      20,
      5,
      1
    )
  end)

  it("keeps the pixels that its canvas had", function()
    local pattern = ctx:createPattern(tile, "repeat")
    helpers.fill(tile:getContext("2d"), "blue")
    picture.expect(RED, helpers.fill(ctx, pattern), 0, 0)
  end)
end)
