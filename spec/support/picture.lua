-- Looking at what a context has drawn.
local picture = {}

-- A fresh context.
function picture.context(width, height)
  return require("tela").createCanvas(width or 100, height or 100):getContext("2d")
end

-- { r, g, b, a }
function picture.pixel(ctx, x, y)
  return { ctx:getImageData(x, y, 1, 1):getPixel(0, 0) }
end

function picture.bytes(ctx)
  return ctx:getImageData(0, 0, ctx.canvas.width, ctx.canvas.height):getBytes()
end

-- Fails unless each channel of the pixel is within `slack` (0) of the expected one.
function picture.expect(expected, ctx, x, y, slack)
  local got = picture.pixel(ctx, x, y)
  for i = 1, 4 do
    if math.abs(got[i] - expected[i]) > (slack or 0) then
      local message = "pixel %d, %d: expected %s, got %s"
      error(message:format(x, y, table.concat(expected, " "), table.concat(got, " ")), 2)
    end
  end
end

-- The covered area, in pixels.
function picture.ink(ctx)
  local bytes, sum = picture.bytes(ctx), 0
  for i = 4, #bytes, 4 do
    sum = sum + bytes:byte(i)
  end
  return sum / 255
end

-- The largest and the mean difference of any premultiplied channel, from 0 to 255.
function picture.difference(one, other)
  local a, b = picture.bytes(one), picture.bytes(other)
  assert(#a == #b, "the canvases differ in size")
  local largest, sum = 0, 0
  for i = 1, a == b and 0 or #a, 4 do
    local r1, g1, b1, a1 = a:byte(i, i + 3)
    local r2, g2, b2, a2 = b:byte(i, i + 3)
    local colour = math.max(
      math.abs(r1 * a1 - r2 * a2),
      math.abs(g1 * a1 - g2 * a2),
      math.abs(b1 * a1 - b2 * a2)
    )
    local most = math.max(math.abs(a1 - a2), colour / 255)
    largest, sum = math.max(largest, most), sum + most
  end
  return largest, sum * 4 / #a
end

return picture
