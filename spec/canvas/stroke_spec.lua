local helpers = require("spec.canvas.helpers")
local picture = require("spec.support.picture")
local tela = require("tela")

describe("a stroke", function()
  local ctx
  before_each(function()
    ctx = picture.context()
    ctx.lineWidth = 10
  end)

  local function stroke(svg)
    ctx:stroke(tela.Path2D(svg))
    return ctx
  end

  for _, row in ipairs({ { "butt", 0 }, { "square", 100 }, { "round", 25 * math.pi } }) do
    it("has " .. row[1] .. " caps", function()
      ctx.lineCap = row[1]
      assert.near(500 + row[2], picture.ink(stroke("M20 20l30 40")), 2.5)
    end)
  end

  -- Without its outer corner, the bend covers two bars less the square that they share.
  for _, row in ipairs({ { "miter", 25 }, { "bevel", 12.5 }, { "round", 25 * math.pi / 4 } }) do
    it("has " .. row[1] .. " joins", function()
      ctx.lineJoin = row[1]
      assert.near(775 + row[2], picture.ink(stroke("M20 20h40v40")), 0.6)
    end)
  end

  it("bevels a right angle when the miter limit is under the root of 2", function()
    local corner = tela.Path2D("M20 20h40v40")
    ctx.miterLimit = 1.415
    assert.is_true(ctx:isPointInStroke(corner, 64, 16))
    ctx.miterLimit = 1.414
    assert.is_false(ctx:isPointInStroke(corner, 64, 16))
  end)

  it("joins a closed path at its start", function()
    ctx:strokeRect(20, 20, 40, 40)
    assert.equal(50 * 50 - 30 * 30, picture.ink(ctx))
  end)

  it("has joins and no caps on a rectangle of no height", function()
    ctx.lineCap = "square"
    ctx:strokeRect(20, 20, 40, 0)
    assert.equal(400, picture.ink(ctx))
    ctx.lineJoin = "round"
    ctx:strokeRect(20, 60, 40, 0)
    helpers.expect_ink(800 + 25 * math.pi, ctx)
  end)

  it("is no heavier for closing a single line", function()
    ctx.lineWidth = 1
    picture.expect({ 0, 0, 0, 128 }, stroke("M10 20h50z"), 30, 20, 1)
    helpers.expect_ink(100, stroke("M10 40l40 30z"))
  end)

  it("leaves out lines of no length", function()
    ctx.lineCap, ctx.lineJoin = "round", "round"
    ctx:strokeRect(50, 50, 0, 0)
    assert.equal(0, picture.ink(stroke("M50 50L50 50 M20 20z M30 30C30 30 30 30 30 30")))
  end)

  it("paints a crossing once", function()
    ctx.globalAlpha = 0.5
    picture.expect({ 0, 0, 0, 128 }, stroke("M10 50h80M50 10v80"), 50, 50, 1)
  end)

  it("takes the pen from the transform at the time of the stroke", function()
    helpers.polyline(ctx, { 50, 10, 50, 30 })
    ctx:scale(3, 1)
    ctx:stroke()
    assert.equal(600, picture.ink(ctx))
    assert.is_true(ctx:isPointInStroke(64, 20))
    assert.is_false(ctx:isPointInStroke(66, 20))
  end)

  it("keeps the weight of a hairline", function()
    ctx.lineWidth = 0.25
    assert.near(25, picture.ink(stroke("M10 10l60 80")), 0.6)
  end)

  it("leaves no hole in a bend that is tighter than the pen", function()
    ctx.lineWidth = 60
    ctx:arc(50, 50, 5, 0, 2 * math.pi)
    ctx:stroke()
    helpers.expect_ink(math.pi * 35 * 35, ctx)
  end)

  it("turns round where a curve doubles back on itself", function()
    -- The curve goes three quarters of the way to its control points.
    stroke("M10 50C90 50 90 50 10 50")
    helpers.expect_ink(600 + 12.5 * math.pi, ctx)
  end)

  local function dashes_along(y)
    local marks = {}
    for x = 2, 99, 5 do
      marks[#marks + 1] = picture.pixel(ctx, x, y)[4] == 255 and "#" or "."
    end
    return table.concat(marks)
  end

  for _, row in ipairs({
    { { 10, 5 }, 0, "##.##.##.##.##.##.##" },
    { { 10, 5 }, 5, "#.##.##.##.##.##.##." },
    { { 10, 5 }, -5, ".##.##.##.##.##.##.#" },
    { { 5, 10, 15 }, 0, "#..###.##...#..###.#" },
    { { 0, 0 }, 0, "####################" },
  }) do
    it(("is dashed by %s from %d"):format(table.concat(row[1], " "), row[2]), function()
      ctx:setLineDash(row[1])
      ctx.lineDashOffset = row[2]
      stroke("M0 20h33h67 M-60000000 60H1e9")
      assert.equal(row[3], dashes_along(20))
      assert.equal(row[3], dashes_along(60))
    end)
  end

  it("counts no dashes out of sight, however long a miter may be", function()
    ctx.miterLimit = 1e9
    ctx:setLineDash({ 10, 5 })
    stroke("M-60000000 60H1e9")
    assert.equal("##.##.##.##.##.##.##", dashes_along(60))
  end)

  -- The corner is 1,300 along the line, and its miter reaches 13 to the right.
  for offset, shows in pairs({ [0] = false, [10] = true, [30] = false, [40] = false }) do
    it("has a miter out of sight only within a dash, from " .. offset, function()
      ctx:setLineDash({ 30, 20 })
      ctx.lineDashOffset = offset
      stroke("M-1209 -450l1200 500l-1200 500")
      assert.equal(shows, picture.ink(ctx) > 0)
    end)
  end

  it("finds its place in the longest pattern, for each of many subpaths", function()
    local lengths = {}
    for i = 1, 100000 do
      lengths[i] = i > 99996 and 20 or 1
    end
    ctx:setLineDash(lengths)
    ctx.lineDashOffset = -70
    stroke(("M0 -50h1"):rep(100000) .. "M0 20h70")
    for x, alpha in pairs({ [9] = 255, [10] = 0, [29] = 0, [30] = 255, [49] = 255, [50] = 0 }) do
      picture.expect({ 0, 0, 0, alpha }, ctx, x, 20)
    end
  end)

  it("makes dots of dashes with no length", function()
    ctx:setLineDash({ 0, 20 })
    ctx.lineCap = "square"
    assert.equal(400, picture.ink(stroke("M10 50h70")))
  end)

  it("measures dashes along a curve", function()
    ctx:setLineDash({ 40 * math.pi, 1000 })
    ctx:arc(50, 50, 40, 0, 2 * math.pi)
    assert.is_true(ctx:isPointInStroke(10, 50.2))
    assert.is_false(ctx:isPointInStroke(10, 49.8))
  end)

  it("joins the last dash of a closed path to the first", function()
    ctx:setLineDash({ 20, 20 })
    ctx.lineDashOffset = 10
    ctx:strokeRect(20, 20, 40, 40)
    picture.expect(helpers.BLACK, ctx, 16, 16)
    assert.equal(800, picture.ink(ctx))
  end)
end)
