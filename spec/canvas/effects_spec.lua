local helpers = require("spec.canvas.helpers")
local picture = require("spec.support.picture")

-- The share of a Gaussian that lies below -1, 0 and 1 deviations.
local BELOW = { [-1] = 0.1587, [0] = 0.5, 0.8413 }

local function expect_blurred_edge(ctx, edge, deviation)
  for step = -1, 1 do
    assert.near(255 * BELOW[-step], picture.pixel(ctx, edge + step * deviation, 50)[4], 4)
  end
end

describe("a shadow", function()
  local ctx
  before_each(function()
    ctx = picture.context()
    ctx.shadowColor = "blue"
  end)

  it("lies under its shape, at an offset that ignores the transform", function()
    ctx.shadowOffsetX, ctx.shadowOffsetY = 10, -5
    ctx:scale(2, 2)
    helpers.fill(ctx, "red", 10, 10, 10, 10)
    picture.expect(helpers.RED, ctx, 39, 20)
    picture.expect(helpers.BLUE, ctx, 49, 15)
    assert.equal(800 - 10 * 15, picture.ink(ctx))
  end)

  it("needs an offset or a blur", function()
    picture.expect({ 255, 0, 0, 51 }, helpers.fill(ctx, "rgba(255, 0, 0, 0.2)"), 5, 5)
  end)

  it("has a deviation of half of shadowBlur, and falls from outside the canvas", function()
    ctx.shadowBlur, ctx.shadowOffsetX = 20, 10000
    ctx:fillRect(-10100, -100, 150.5, 300)
    expect_blurred_edge(ctx, 50, 10)
  end)

  it("multiplies the alpha of the paint, of its colour and of the context", function()
    ctx.shadowColor, ctx.shadowOffsetY, ctx.globalAlpha = "rgba(0, 0, 255, 0.5)", 50, 0.8
    helpers.fill(ctx, "rgba(255, 0, 0, 0.5)", 0, 0, 10, 10)
    picture.expect({ 0, 0, 255, 51 }, ctx, 5, 55, 1)
  end)

  it("takes the outline of an image, and is clipped", function()
    ctx.shadowOffsetY = 50
    ctx:rect(0, 55, 100, 45)
    ctx:clip()
    ctx:drawImage(helpers.sheet(10, "red", "transparent"), 0, 0)
    assert.equal(50, picture.ink(ctx))
  end)

  it("is composited before its shape", function()
    helpers.fill(ctx, "lime")
    ctx.globalCompositeOperation, ctx.shadowOffsetX = "destination-out", 50
    ctx:fillRect(0, 0, 10, 10)
    assert.equal(9800, picture.ink(ctx))
  end)
end)

describe("a filter", function()
  local ctx
  before_each(function()
    ctx = picture.context()
  end)

  for _, row in ipairs({
    { "brightness(50%)", { 100, 50, 25, 255 } },
    { "brightness(2) brightness(0.4)", { 102, 80, 40, 255 } },
    { "contrast(0.5)", { 164, 114, 89, 255 } },
    { "grayscale()", { 118, 118, 118, 255 } },
    { "hue-rotate(180deg)", { 35, 135, 185, 255 } },
    { "hue-rotate(0.25turn)", { 50, 146, 35, 255 } },
    { "invert(3)", { 55, 155, 205, 255 } },
    { "opacity(0.8)", { 200, 100, 50, 204 } },
    { "saturate(1.5)", { 241, 91, 16, 255 } },
    { "sepia(1)", { 165, 147, 114, 255 } },
    { "none", { 200, 100, 50, 255 } },
  }) do
    it("recolours by " .. row[1], function()
      ctx.filter = row[1]
      picture.expect(row[2], helpers.fill(ctx, "rgb(200, 100, 50)"), 50, 50, 1)
    end)
  end

  it("blurs by its deviation, with what lies outside the canvas", function()
    ctx.filter = "blur(8px)"
    ctx:fillRect(-100, -100, 150.5, 300)
    expect_blurred_edge(ctx, 50, 8)
    picture.expect(helpers.BLACK, ctx, 0, 0)
  end)

  it("drops a shadow, which later steps change too", function()
    ctx.filter = "drop-shadow(20px 1em yellow) invert(1)"
    helpers.fill(ctx, "cyan", 0, 0, 10, 10)
    picture.expect(helpers.RED, ctx, 0, 0)
    picture.expect(helpers.BLUE, ctx, 20, 10)
    assert.equal(200, picture.ink(ctx))
  end)

  it("draws a huge shape whose shadow is far away", function()
    ctx.filter = "drop-shadow(1000000px 0 blue)"
    picture.expect(helpers.RED, helpers.fill(ctx, "red", -1e9, 0, 2e9, 10), 5, 5)
  end)
end)
