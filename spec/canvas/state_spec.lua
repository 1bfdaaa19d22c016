local helpers = require("spec.canvas.helpers")
local picture = require("spec.support.picture")
local tela = require("tela")

-- name, default, another value
local ATTRIBUTES = {
  { "fillStyle", "#000000", "#ff0000" },
  { "strokeStyle", "#000000", "#00ff00" },
  { "globalAlpha", 1, 0.25 },
  { "globalCompositeOperation", "source-over", "xor" },
  { "lineWidth", 1, 2.5 },
  { "lineCap", "butt", "round" },
  { "lineJoin", "miter", "bevel" },
  { "miterLimit", 10, 3 },
  { "lineDashOffset", 0, -4 },
  { "shadowBlur", 0, 6 },
  { "shadowColor", "rgba(0, 0, 0, 0)", "#0000ff" },
  { "shadowOffsetX", 0, -2 },
  { "shadowOffsetY", 0, 7 },
  { "filter", "none", "blur(2px)" },
  { "imageSmoothingEnabled", true, false },
  { "imageSmoothingQuality", "low", "high" },
}

local function elements(m)
  return { m.a, m.b, m.c, m.d, m.e, m.f }
end

describe("the context", function()
  local ctx
  before_each(function()
    ctx = picture.context()
  end)

  for _, row in ipairs(ATTRIBUTES) do
    local name, default, other = table.unpack(row)
    it("saves and restores " .. name, function()
      assert.equal(default, ctx[name])
      ctx:save()
      ctx[name] = other
      ctx:save()
      assert.equal(other, ctx[name])
      ctx[name] = default
      ctx:restore()
      assert.equal(other, ctx[name])
      ctx:restore()
      assert.equal(default, ctx[name])
    end)
  end

  it("saves the transform, the dashes and the clip, but not the path or the pixels", function()
    ctx:save()
    ctx:rect(0, 0, 10, 10)
    ctx:clip()
    ctx:fillRect(0, 0, 2, 2)
    ctx:translate(5, 5)
    ctx:setLineDash({ 1, 2 })
    ctx:restore()
    assert.equal(4, picture.ink(ctx))
    assert.is_true(ctx:isPointInPath(5, 5))
    assert.same({}, ctx:getLineDash())
    assert.equal(10000, picture.ink(helpers.fill(ctx, "red")))
  end)

  it("ignores a restore with nothing saved", function()
    ctx.lineWidth = 3
    ctx:restore()
    assert.equal(3, ctx.lineWidth)
  end)

  for _, source in ipairs({ "ctx:reset()", "ctx.canvas.width = 100", "ctx.canvas.height = 120" }) do
    it("starts afresh after " .. source, function()
      ctx:fillRect(0, 0, 100, 100)
      ctx:rect(0, 0, 10, 10)
      ctx:clip()
      ctx:scale(2, 2)
      ctx:setLineDash({ 1 })
      for _, row in ipairs(ATTRIBUTES) do
        ctx[row[1]] = row[3]
      end
      ctx:save()
      assert(load("local ctx = ... " .. source))(ctx)
      ctx:restore()
      for _, row in ipairs(ATTRIBUTES) do
        assert.equal(row[2], ctx[row[1]])
      end
      assert.equal(0, picture.ink(ctx))
      assert.is_false(ctx:isPointInPath(5, 5))
      assert.same({}, ctx:getLineDash())
      ctx:fillRect(20, 20, 10, 10)
      assert.equal(100, picture.ink(ctx))
    end)
  end

  it("gives whole values back as integers", function()
    ctx.lineWidth = 10 / 2
    ctx:scale(2.0, 2.0)
    ctx:setLineDash({ 4.0 })
    assert.equal(
      "5 2 4",
      table.concat({ ctx.lineWidth, ctx:getTransform().a, ctx:getLineDash()[1] }, " ")
    )
  end)

  it("doubles an odd list of dashes, and copies it both ways", function()
    local lengths = { 1, 2, 3 }
    ctx:setLineDash(lengths)
    lengths[1], ctx:getLineDash()[2] = 9, 9
    assert.same({ 1, 2, 3, 1, 2, 3 }, ctx:getLineDash())
  end)

  it("is never lost, and has fixed settings", function()
    assert.is_false(ctx:isContextLost())
    assert.same(
      { alpha = true, colorSpace = "srgb", desynchronized = false, willReadFrequently = false },
      ctx:getContextAttributes()
    )
  end)

  it("applies the latest transform first", function()
    ctx:translate(10, 20)
    ctx:scale(2, 3)
    ctx:rotate(math.pi / 2)
    assert.same({ 0, 3, -2, 0, 10, 20 }, elements(ctx:getTransform()))
    ctx:transform(1, 2, 3, 4, 5, 6)
    assert.same({ -4, 3, -8, 9, -2, 35 }, elements(ctx:getTransform()))
  end)

  it("takes a transform as numbers, a matrix, a table or nothing", function()
    ctx:setTransform(1, 2, 3, 4, 5, 6)
    assert.same({ 1, 2, 3, 4, 5, 6 }, elements(ctx:getTransform()))
    ctx:setTransform(tela.DOMMatrix({ 6, 5, 4, 3, 2, 1 }))
    assert.same({ 6, 5, 4, 3, 2, 1 }, elements(ctx:getTransform()))
    ctx:setTransform({ a = 2, m42 = 7 })
    assert.same({ 2, 0, 0, 1, 0, 7 }, elements(ctx:getTransform()))
    ctx:setTransform()
    assert.is_true(ctx:getTransform().isIdentity)
  end)

  it("resets its transform, and hands out only copies of it", function()
    ctx:scale(2, 2)
    ctx:resetTransform()
    ctx:getTransform().a = 5
    assert.is_true(ctx:getTransform().isIdentity)
  end)
end)
