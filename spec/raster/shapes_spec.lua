local helpers = require("spec.canvas.helpers")
local picture = require("spec.support.picture")
local random = require("spec.raster.random")

local between = random.between

-- The part of a polygon where `inside(x, y)` is not negative.
local function cut(points, inside)
  local kept = {}
  for i = 1, #points, 2 do
    local x, y = points[i], points[i + 1]
    local next_x, next_y = points[(i + 1) % #points + 1], points[(i + 2) % #points + 1]
    local here, there = inside(x, y), inside(next_x, next_y)
    if here >= 0 then
      table.move({ x, y }, 1, 2, #kept + 1, kept)
    end
    if (here >= 0) ~= (there >= 0) then
      local t = here / (here - there)
      table.move({ x + t * (next_x - x), y + t * (next_y - y) }, 1, 2, #kept + 1, kept)
    end
  end
  return kept
end

local function area_in_pixel(points, left, top)
  points = cut(points, function(x)
    return x - left
  end)
  points = cut(points, function(x)
    return left + 1 - x
  end)
  points = cut(points, function(_, y)
    return y - top
  end)
  points = cut(points, function(_, y)
    return top + 1 - y
  end)
  local twice = 0
  for i = 1, #points, 2 do
    twice = twice
      + points[i] * points[(i + 2) % #points + 1]
      - points[i + 1] * points[(i + 1) % #points + 1]
  end
  return math.abs(twice) / 2
end

-- Draws with both functions over the same noise, with the same random state.
local function hold(count, slack, make_pair)
  local backdrop = random.canvas(70, 70)
  for round = 1, count do
    local color, alpha = random.color(random.pick({ 255, 120 })), random.pick({ 1, 0.6 })
    local drawn = {}
    for i, draw in ipairs({ make_pair() }) do
      drawn[i] = picture.context(70, 70)
      drawn[i]:drawImage(backdrop, 0, 0)
      drawn[i].fillStyle, drawn[i].strokeStyle, drawn[i].globalAlpha = color, color, alpha
      draw(drawn[i])
    end
    helpers.expect_alike(drawn[1], drawn[2], slack, "round " .. round)
  end
end

-- The fifth point keeps it from being seen as a rectangle.
local function trace_rect(ctx, x, y, w, h)
  helpers.polyline(ctx, { x, y, x + w / 2, y, x + w, y, x + w, y + h, x, y + h })
end

local function trace_circle(ctx, x, y, radius)
  ctx:moveTo(x + radius, y)
  for i = 1, 359 do
    ctx:lineTo(x + radius * math.cos(math.rad(i)), y + radius * math.sin(math.rad(i)))
  end
end

describe("the rasteriser", function()
  before_each(function()
    math.randomseed(1)
  end)

  it("covers each pixel by the area of a polygon in it, also past the canvas's edges", function()
    for _ = 1, 20 do
      local ctx, points = picture.context(40, 40), {}
      for i = 1, 6 do
        points[i] = between(-25, 65)
      end
      helpers.polyline(ctx, points)
      ctx:fill(random.pick({ "nonzero", "evenodd" }))
      local data, worst = ctx:getImageData(0, 0, 40, 40).data, 0
      for i = 0, 1599 do
        worst =
          math.max(worst, math.abs(data[4 * i + 3] - 255 * area_in_pixel(points, i % 40, i // 40)))
      end
      assert.near(0, worst, 2)
    end
  end)

  for _, row in ipairs({ { "an aligned box", math.random, 0 }, { "a rectangle", between, 3 } }) do
    local name, number, slack = table.unpack(row)
    it("draws " .. name .. " as it does the polygon", function()
      hold(40, slack, function()
        local x, y, w, h = number(-9, 60), number(-9, 60), number(0, 60), number(0, 60)
        return function(ctx)
          ctx:fillRect(x, y, w, h)
        end, function(ctx)
          trace_rect(ctx, x, y, w, h)
          ctx:fill()
        end
      end)
    end)
  end

  it("clips and clears by a box as it does by a mask", function()
    hold(20, 0, function()
      local x, y, w, h = math.random(-9, 60), math.random(-9, 60), math.random(60), math.random(60)
      local function clipped_by(trace)
        return function(ctx)
          trace(ctx, x, y, w, h)
          ctx:clip()
          ctx:clearRect(0, 0, 70, 35)
          ctx:fillRect(20, 0, 70, 70)
        end
      end
      return clipped_by(picture.context().rect), clipped_by(trace_rect)
    end)
  end)

  -- Distance misjudges a slanting edge by up to 4.3% of a pixel, and a tight curve by more.
  it("draws a disc as it does the polygon", function()
    hold(40, 18, function()
      local x, y, radius = between(0, 70), between(0, 70), 1.5 * 50 ^ math.random()
      return function(ctx)
        ctx:arc(x, y, radius, 0, 7)
        ctx:fill()
      end, function(ctx)
        trace_circle(ctx, x, y, radius)
        ctx:fill()
      end
    end)
  end)

  -- In a thin ring, the errors of both edges meet in one pixel.
  it("draws a ring as it does the polygon", function()
    hold(40, 28, function()
      local x, y, inner, width = between(0, 70), between(0, 70), between(2, 50), between(0.3, 9)
      return function(ctx)
        ctx.lineWidth = width
        ctx:arc(x, y, inner + width / 2, 0, 7)
        ctx:stroke()
      end, function(ctx)
        trace_circle(ctx, x, y, inner)
        trace_circle(ctx, x, y, inner + width)
        ctx:fill("evenodd")
      end
    end)
  end)

  it("covers each pixel by the area of a narrow line, and nearly so at its ends", function()
    local worst = { side = 0, tip = 0, level = 0 }
    for i = 1, 300 do
      local ctx, x, y, length =
        picture.context(40, 40), between(-9, 49), between(-9, 49), 60 ^ between(-0.5, 1)
      local angle = i % 3 == 0 and math.random(4) * math.pi / 2 or between(0, 7)
      local dx, dy, radius = math.cos(angle), math.sin(angle), between(0.05, 2)
      ctx.lineWidth, ctx.lineCap = 2 * radius, random.pick({ "butt", "square" })
      helpers.polyline(ctx, { x, y, x + dx * length, y + dy * length })
      ctx:stroke()
      local cap, corners = ctx.lineCap == "square" and radius or 0, {}
      for k, along in ipairs({ -cap, -cap, length + cap, length + cap }) do
        local across = (k == 1 or k == 4) and radius or -radius
        corners[2 * k - 1], corners[2 * k] =
          x + dx * along - dy * across, y + dy * along + dx * across
      end
      local data = ctx:getImageData(0, 0, 40, 40).data
      for at = 0, 1599 do
        local column, row = at % 40, at // 40
        local along = (column + 0.5 - x) * dx + (row + 0.5 - y) * dy
        local isTip = along < 0.75 - cap or along > length + cap - 0.75
        local place = i % 3 == 0 and "level" or isTip and "tip" or "side"
        local wrong = math.abs(data[4 * at + 3] - 255 * area_in_pixel(corners, column, row))
        worst[place] = math.max(worst[place], wrong)
      end
    end
    assert.near(0, worst.level, 2)
    assert.near(0, worst.side, 2)
    assert.near(0, worst.tip, 20)
  end)

  it("blends a plain colour as it does a gradient of that colour", function()
    hold(30, 3.5, function()
      local points = {}
      for i = 1, 10 do
        points[i] = between(-9, 79)
      end
      local function fill(ctx)
        helpers.polyline(ctx, points)
        ctx:fill()
      end
      return fill,
        function(ctx)
          local gradient = ctx:createLinearGradient(0, 0, 1, 0)
          gradient:addColorStop(0, ctx.fillStyle)
          ctx.fillStyle = gradient
          fill(ctx)
        end
    end)
  end)

  it("draws anything the same through a clip mask that hides nothing", function()
    local image = random.canvas(90, 60, random.patches)
    hold(150, 0, function()
      local seed = math.random(1 << 30)
      local function draw(ctx)
        math.randomseed(seed)
        random.draw(ctx, image)
      end
      return draw,
        function(ctx)
          trace_rect(ctx, 0, 0, 70, 70)
          ctx:clip()
          draw(ctx)
        end
    end)
  end)
end)
