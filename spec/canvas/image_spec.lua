local helpers = require("spec.canvas.helpers")
local picture = require("spec.support.picture")

local RED, LIME, CLEAR = helpers.RED, helpers.LIME, helpers.CLEAR

describe("drawImage", function()
  local ctx, sheet
  before_each(function()
    ctx, sheet = picture.context(), helpers.sheet(10, "red", "lime")
  end)

  it("takes a place, a size, or a part of the source", function()
    ctx:drawImage(sheet, 0, 0, nil, nil)
    ctx:drawImage(sheet, 0, 20, 40, 5)
    ctx:drawImage(sheet, 10, 0, 10, 10, 0, 40, 30, 30)
    assert.equal(200 + 200 + 900, picture.ink(ctx))
    picture.expect(LIME, ctx, 10, 0)
    picture.expect(RED, ctx, 15, 22)
    picture.expect(LIME, ctx, 0, 40)
  end)

  it("is flipped by the transform, and not by a negative size", function()
    ctx:drawImage(sheet, 20, 10, -20, -10, 20, 10, -20, -10)
    ctx:scale(-1, 1)
    ctx:drawImage(sheet, 0, 20, -20, 10)
    picture.expect(RED, ctx, 0, 0)
    picture.expect(LIME, ctx, 0, 20)
  end)

  it("smooths unless told not to", function()
    ctx:drawImage(sheet, 0, 0, 40, 10)
    picture.expect({ 191, 64, 0, 255 }, ctx, 19, 5, 1)
    ctx.imageSmoothingEnabled = false
    ctx:drawImage(sheet, 0, 0, 40, 10)
    picture.expect(RED, ctx, 19, 5)
  end)

  it("averages as it shrinks at high quality", function()
    local stripes = helpers.sheet(1, "white", "black", "black", "black", "black")
    ctx.imageSmoothingQuality = "high"
    ctx:drawImage(stripes, 0, 0, 1, 1)
    picture.expect({ 51, 51, 51, 255 }, ctx, 0, 0)
    helpers.fill(stripes:getContext("2d"), "red")
    ctx:drawImage(stripes, 0, 0, 1, 1)
    picture.expect(RED, ctx, 0, 0)
  end)

  for _, quality in ipairs({ "low", "medium", "high" }) do
    it("never bleeds from the next cell at " .. quality .. " quality", function()
      ctx.imageSmoothingQuality = quality
      for _, angle in ipairs({ 0, 0.3 }) do
        ctx:rotate(angle)
        ctx:drawImage(sheet, 0, 0, 10, 10, 10.5, 0, 30, 30)
        ctx:drawImage(sheet, 0, 0, 10, 10, 60.5, 0, 2, 2)
      end
      local data, green = ctx:getImageData(0, 0, 100, 100).data, 0
      for i = 1, #data, 4 do
        green = green + data[i]
      end
      assert.equal(0, green)
      picture.expect(RED, ctx, 61, 1)
    end)
  end

  it("leaves no seam between tiles at fractional places", function()
    for i = -1, 13 do
      ctx:drawImage(sheet, i * 7.7 + 0.3, 0, 7.7, 100)
    end
    assert.equal(10000, picture.ink(ctx))
  end)

  it("draws nothing from past the sheet, or from a source of no height", function()
    ctx:drawImage(sheet, 20, 0, 10, 10, 0, 0, 50, 50)
    ctx:drawImage(sheet, 0, 0, 10, 0, 0, 0, 50, 50)
    assert.equal(0, picture.ink(ctx))
  end)

  it("cuts the destination as the sheet cuts the source", function()
    ctx:drawImage(sheet, 10, 0, 20, 10, 0, 0, 100, 10)
    picture.expect(LIME, ctx, 49, 5)
    picture.expect(CLEAR, ctx, 50, 5)
  end)

  it("draws a canvas onto itself from the pixels that it had", function()
    helpers.fill(ctx, "red", 0, 0, 100, 1)
    ctx:drawImage(ctx.canvas, 0, 1)
    assert.equal(200, picture.ink(ctx))
  end)
end)
