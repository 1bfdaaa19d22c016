local helpers = require("spec.canvas.helpers")
local picture = require("spec.support.picture")
local random = require("spec.raster.random")

local WIDTH, HEIGHT = 150, 36

-- The premultiplied channels of a canvas, by x, y and channel.
local function texels_of(canvas)
  local width, data = canvas.width, picture.bytes(canvas:getContext("2d"))
  return function(x, y, channel)
    local at = 4 * (y * width + x)
    return data:byte(at + channel) * (channel < 4 and data:byte(at + 4) / 255 or 1)
  end
end

local function sample(texel, cell, u, v, channel, smooth)
  local function held(x, y)
    return texel(
      math.max(cell.x, math.min(x, cell.x + cell.w - 1)),
      math.max(cell.y, math.min(y, cell.y + cell.h - 1)),
      channel
    )
  end
  if not smooth then
    return held(math.floor(u), math.floor(v))
  end
  local x, y, across, down = math.floor(u - 0.5), math.floor(v - 0.5), (u - 0.5) % 1, (v - 0.5) % 1
  return (held(x, y) * (1 - across) + held(x + 1, y) * across) * (1 - down)
    + (held(x, y + 1) * (1 - across) + held(x + 1, y + 1) * across) * down
end

local function is_near_whole(value)
  return math.abs(value - math.floor(value + 0.5)) < 0.01
end

-- Compares random pixels with the reference, but for those on a soft edge or a tie.
local function expect_sampled(ctx, texel, cell, rim)
  local got, to_cell, checked = texels_of(ctx.canvas), ctx:getTransform():inverse(), 0
  local smooth = ctx.imageSmoothingEnabled
  for _ = 1, 500 do
    local x, y, channel = math.random(0, WIDTH - 1), math.random(0, HEIGHT - 1), math.random(4)
    local p = to_cell:transformPoint({ x = x + 0.5, y = y + 0.5 })
    local depth = math.min(p.x, p.y, cell.w - p.x, cell.h - p.y)
    if math.abs(depth) > rim and (smooth or not (is_near_whole(p.x) or is_near_whole(p.y))) then
      local expected = depth < 0 and 0
        or sample(texel, cell, cell.x + p.x, cell.y + p.y, channel, smooth)
      if math.abs(got(x, y, channel) - expected) > (smooth and 4 or 0) then
        error(
          ("pixel %d, %d under %s: expected %g, got %g"):format(
            x,
            y,
            ctx:getTransform(),
            expected,
            got(x, y, channel)
          )
        )
      end
      checked = checked + (depth > 0 and 1 or 0)
    end
  end
  return checked
end

describe("an image", function()
  local image, texel
  setup(function()
    math.randomseed(2)
    image = random.canvas(400, 60, random.patches)
    texel = texels_of(image)
  end)

  -- The scale decides how a row is fetched: in a row, from a narrow or a wide window, or scattered.
  for _, route in ipairs({
    { "copied pixel for pixel", 1, whole = true },
    { "moved by a fraction", 1 },
    { "mirrored", -1 },
    { "enlarged", 2.7 },
    { "shrunk a little", 0.7 },
    { "shrunk to a half", 0.49 },
    { "shrunk to a third", -0.3 },
    { "shrunk to a sixth", 0.16 },
    { "turned", 1.3, angle = 0.4 },
    { "turned by a right angle", 1, angle = math.pi / 2 },
  }) do
    for _, smooth in ipairs({ true, false }) do
      it(("is sampled rightly when %s, smoothing %s"):format(route[1], smooth), function()
        math.randomseed(3)
        local checked = 0
        for _ = 1, 5 do
          local ctx, number =
            picture.context(WIDTH, HEIGHT), route.whole and math.random or random.between
          local cell =
            { x = math.random(0, 40), y = math.random(0, 9), w = 2 * math.random(40, 180), h = 50 }
          ctx.imageSmoothingEnabled = smooth
          ctx:translate(number(50, 100), number(0, HEIGHT))
          ctx:rotate(route.angle or 0)
          ctx:scale(route[2], route[2])
          ctx:translate(-cell.w / 2, -cell.h / 2)
          ctx:drawImage(image, cell.x, cell.y, cell.w, cell.h, 0, 0, cell.w, cell.h)
          checked = checked + expect_sampled(ctx, texel, cell, route.angle and 0.6 or 0.01)
        end
        assert.is_true(checked > 50)
      end)
    end
  end

  it("looks the same with its opacity map as without", function()
    math.randomseed(4)
    for round = 1, 30 do
      local x, y = random.between(-200, 20), random.between(-20, 20)
      local width, height = random.between(130, 700), random.between(20, 120)
      if round % 2 == 0 then
        width, height = 400, 60
      end
      if round % 4 == 0 then
        x, y = x // 1, y // 1
      end
      local fresh = picture.context(400, 60) -- a source gets its map on its third use
      fresh:drawImage(image, 0, 0)
      local drawn = {}
      for i, source in ipairs({ fresh.canvas, image }) do
        drawn[i] = helpers.fill(picture.context(200, 70), "teal")
        drawn[i].imageSmoothingEnabled, drawn[i].globalAlpha =
          round % 3 > 0, round % 5 > 0 and 1 or 0.5
        drawn[i]:drawImage(source, x, y, width, height)
      end
      helpers.expect_alike(drawn[1], drawn[2], 0, "round " .. round)
    end
  end)

  it("forgets its opacity map when it changes", function()
    local source, ctx = picture.context(), picture.context()
    for _ = 1, 5 do
      ctx:drawImage(source.canvas, 0, 0)
    end
    picture.expect(helpers.CLEAR, ctx, 5, 5)
    ctx:drawImage(helpers.fill(source, "red").canvas, 0, 0)
    picture.expect(helpers.RED, ctx, 5, 5)
  end)
end)
