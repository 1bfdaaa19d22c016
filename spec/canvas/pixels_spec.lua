local helpers = require("spec.canvas.helpers")
local picture = require("spec.support.picture")
local tela = require("tela")

describe("ImageData", function()
  it("starts clear, with bytes indexed from 0", function()
    local image = tela.ImageData(3, 2)
    assert.same(
      { 3, 2, 24, 24, "srgb" },
      { image.width, image.height, #image.data, image.data.length, image.colorSpace }
    )
    assert.same({ 0, 0 }, { image.data[0], image.data[23] })
    assert.is_nil(image.data[24])
    assert.is_nil(image.data[-1])
  end)

  it("clamps, and rounds ties to even", function()
    local data = tela.ImageData(1, 1).data
    for _, row in ipairs({
      { 300, 255 },
      { -1, 0 },
      { 1.5, 2 },
      { 2.5, 2 },
      { 2.51, 3 },
      { 0 / 0, 0 },
      { "0x78", 120 },
      { 1 / 0, 255 },
    }) do
      data[4 / 2] = row[1]
      assert.equal(row[2], data[2])
    end
  end)

  it("copies a string or a list, and shares another's data", function()
    local image = tela.ImageData("abcdefgh", 1)
    assert.equal(2, image.height)
    assert.equal("\1\2\3\255", tela.ImageData({ 1, 2, 3, 999 }, 1, 1):getBytes())
    tela.ImageData(image.data, 2).data[0] = 65
    assert.equal("Abcdefgh", image:getBytes())
  end)

  it("reads and writes whole pixels, and all its bytes", function()
    local image = tela.ImageData(2, 2)
    image:setBytes("aaaabbbbccccdddd")
    image:setPixel(0, 1, 1, 2, 3)
    image:setPixel(1.9, 0, 5, 6, 7, 8)
    image:setPixel(2, 0, 9, 9, 9)
    assert.equal("aaaa\5\6\7\8\1\2\3\255dddd", image:getBytes())
    assert.same({ 5, 6, 7, 8 }, { image:getPixel(1, 0) })
    assert.same(helpers.CLEAR, { image:getPixel(-1, 0) })
  end)
end)

describe("the context's pixel methods", function()
  local ctx, red
  before_each(function()
    ctx, red = picture.context(), tela.ImageData(("\255\0\0\255"):rep(100), 10)
  end)

  it("create clear data from a size or a model", function()
    local image = ctx:createImageData(-2.9, 3)
    assert.same({ 2, 3 }, { image.width, image.height })
    assert.equal(("\0"):rep(400), ctx:createImageData(red):getBytes())
  end)

  it("read straight colours, and clear outside the canvas", function()
    helpers.fill(ctx, "rgba(255, 0, 255, 0.2)")
    assert.equal("\0\0\0\0\255\0\255\51", ctx:getImageData(1, 1, -2, -1):getBytes())
    assert.equal("\0\0\0\0", ctx:getImageData(2 ^ 31 - 1, 0, 1, 1):getBytes())
  end)

  it("write whatever the state", function()
    ctx.globalAlpha, ctx.globalCompositeOperation = 0.1, "destination-in"
    ctx:translate(20, 20)
    ctx:clip()
    ctx:putImageData(red, -5, 95)
    picture.expect(helpers.RED, ctx, 0, 99)
    assert.equal(25, picture.ink(ctx))
  end)

  it("write only the dirty rectangle", function()
    ctx:putImageData(red, 20, 20, 15, 4, -7, -2)
    picture.expect(helpers.RED, ctx, 28, 22)
    assert.equal(4, picture.ink(ctx))
  end)

  it("write nothing for a dirty rectangle that misses, however far the place", function()
    ctx:putImageData(red, -2 ^ 31, 0, -100, 0, 50, 10)
    ctx:putImageData(red, 0, -2 ^ 31, 0, -100, 10, 50)
    assert.equal(0, picture.ink(ctx))
  end)

  it("put back exactly what they got, at every alpha", function()
    local image = tela.ImageData(256, 256)
    for i = 0, 65535 do
      image:setPixel(i % 256, i // 256, i % 256, 255, 0, i // 256)
    end
    ctx = picture.context(256, 256)
    ctx:putImageData(image, 0, 0)
    local first = picture.bytes(ctx)
    ctx:putImageData(tela.ImageData(first, 256), 0, 0)
    assert.is_true(first == picture.bytes(ctx))
    picture.expect({ 77, 255, 0, 255 }, ctx, 77, 255)
  end)
end)
