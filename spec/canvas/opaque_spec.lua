local picture = require("spec.support.picture")
local tela = require("tela")

describe("a context with alpha = false", function()
  local BLACK = { 0, 0, 0, 255 }
  local ctx
  before_each(function()
    ctx = tela.createCanvas(8, 8):getContext("2d", { alpha = false })
    ctx.fillStyle = "red"
  end)

  it("starts black, and is black again after a resize", function()
    assert.is_false(ctx:getContextAttributes().alpha)
    picture.expect(BLACK, ctx, 3, 3)
    ctx.canvas.width = 20
    picture.expect(BLACK, ctx, 19, 3)
  end)

  it("clears to black", function()
    ctx:fillRect(0, 0, 8, 8)
    ctx:clearRect(0, 0, 2.5, 8)
    picture.expect(BLACK, ctx, 1, 3)
    picture.expect({ 127, 0, 0, 255 }, ctx, 2, 3, 1)
  end)

  it("stays opaque under every operation that erases", function()
    for _, operation in ipairs({
      "copy",
      "xor",
      "destination-out",
      "source-out",
      "destination-in",
      "clear",
    }) do
      ctx.globalCompositeOperation = operation
      ctx:fillRect(1.5, 1.5, 3, 3)
      assert.equal(64, picture.ink(ctx), operation)
    end
  end)

  it("ignores the alpha of ImageData", function()
    ctx:putImageData(tela.ImageData({ 10, 200, 30, 0 }, 1), 2, 2)
    picture.expect({ 10, 200, 30, 255 }, ctx, 2, 2)
  end)
end)
