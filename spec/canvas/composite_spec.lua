local helpers = require("spec.canvas.helpers")
local picture = require("spec.support.picture")

-- "Compositing and Blending Level 1", on straight channels from 0 to 1: b is the backdrop.
local FACTORS = {
  ["source-over"] = function(s)
    return 1, 1 - s
  end,
  ["source-in"] = function(_, b)
    return b, 0
  end,
  ["source-out"] = function(_, b)
    return 1 - b, 0
  end,
  ["source-atop"] = function(s, b)
    return b, 1 - s
  end,
  ["destination-over"] = function(_, b)
    return 1 - b, 1
  end,
  ["destination-in"] = function(s)
    return 0, s
  end,
  ["destination-out"] = function(s)
    return 0, 1 - s
  end,
  ["destination-atop"] = function(s, b)
    return 1 - b, s
  end,
  xor = function(s, b)
    return 1 - b, 1 - s
  end,
  lighter = function()
    return 1, 1
  end,
  copy = function()
    return 1, 0
  end,
}

local function hard_light(b, s)
  return s <= 0.5 and 2 * b * s or 1 - 2 * (1 - b) * (1 - s)
end

local SEPARABLE = {
  multiply = function(b, s)
    return b * s
  end,
  screen = function(b, s)
    return b + s - b * s
  end,
  overlay = function(b, s)
    return hard_light(s, b)
  end,
  darken = math.min,
  lighten = math.max,
  ["color-dodge"] = function(b, s)
    return b == 0 and 0 or math.min(1, b / (1 - s))
  end,
  ["color-burn"] = function(b, s)
    return b == 1 and 1 or 1 - math.min(1, (1 - b) / s)
  end,
  ["hard-light"] = hard_light,
  ["soft-light"] = function(b, s)
    local d = b <= 0.25 and ((16 * b - 12) * b + 4) * b or math.sqrt(b)
    return s <= 0.5 and b - (1 - 2 * s) * b * (1 - b) or b + (2 * s - 1) * (d - b)
  end,
  difference = function(b, s)
    return math.abs(b - s)
  end,
  exclusion = function(b, s)
    return b + s - 2 * b * s
  end,
}

local function map(c, change)
  return { change(c[1], 1), change(c[2], 2), (change(c[3], 3)) }
end
local function luminosity(c)
  return 0.3 * c[1] + 0.59 * c[2] + 0.11 * c[3]
end
local function extremes(c)
  return math.min(c[1], c[2], c[3]), math.max(c[1], c[2], c[3])
end

local function with_luminosity(c, model)
  local l = luminosity(model)
  local shifted = map(c, function(v)
    return v + l - luminosity(c)
  end)
  local low, high = extremes(shifted)
  return map(shifted, function(v)
    v = low < 0 and l + (v - l) * l / (l - low) or v
    return high > 1 and l + (v - l) * (1 - l) / (high - l) or v
  end)
end

local function with_saturation(c, model)
  local low, high = extremes(c)
  local model_low, model_high = extremes(model)
  return map(c, function(v)
    return high > low and (v - low) * (model_high - model_low) / (high - low) or 0
  end)
end

local WHOLE = {
  hue = function(b, s)
    return with_luminosity(with_saturation(s, b), b)
  end,
  saturation = function(b, s)
    return with_luminosity(with_saturation(b, s), b)
  end,
  color = function(b, s)
    return with_luminosity(s, b)
  end,
  luminosity = with_luminosity,
}

local function composite(operation, b, s)
  local blend = SEPARABLE[operation]
  local mixed = WHOLE[operation] and WHOLE[operation](b, s)
    or map(s, function(v, i)
      return blend and blend(b[i], v) or v
    end)
  local of_source, of_backdrop = (FACTORS[operation] or FACTORS["source-over"])(s[4], b[4])
  local alpha = math.min(1, s[4] * of_source + b[4] * of_backdrop)
  local result = map(mixed, function(v, i)
    local sum = s[4] * of_source * ((1 - b[4]) * s[i] + b[4] * v) + b[4] * of_backdrop * b[i]
    return alpha > 0 and 255 * math.min(1, sum) / alpha or 0
  end)
  result[4] = 255 * alpha
  return result
end

local function css(c)
  return ("color(srgb %g %g %g / %g)"):format(table.unpack(c))
end

describe("globalCompositeOperation", function()
  local colors = {
    { 1, 0, 0.2, 1 },
    { 0.2, 0.8, 0.6, 1 },
    { 0, 0.4, 1, 0.6 },
    { 0.8, 0.6, 0.2, 0.4 },
    { 0, 0, 0, 0 },
  }
  for _, operation in ipairs(helpers.OPERATIONS) do
    it(operation .. " follows its formula, inside the shape and outside", function()
      for _, backdrop in ipairs(colors) do
        for _, source in ipairs(colors) do
          local ctx = helpers.fill(picture.context(2, 1), css(backdrop))
          ctx.globalCompositeOperation = operation
          helpers.fill(ctx, css(source), 0, 0, 1, 1)
          for x, laid in ipairs({ source, helpers.CLEAR }) do
            local expected = composite(operation, backdrop, laid)
            picture.expect(expected, ctx, x - 1, 0, 3 * 255 / math.max(expected[4], 64))
          end
        end
      end
    end)
  end

  it("erases only inside the clip", function()
    local ctx = helpers.fill(picture.context(), "red")
    ctx:rect(0, 0, 50, 100)
    ctx:clip()
    ctx.globalCompositeOperation = "destination-in"
    ctx:beginPath()
    ctx:arc(25, 50, 20, 0, 7)
    ctx:fill()
    assert.near(5000 + 400 * math.pi, picture.ink(ctx), 2)
  end)

  it("does not touch clearRect, and nor do alpha, shadows and filters", function()
    local ctx = helpers.fill(picture.context(), "red")
    ctx.globalCompositeOperation, ctx.globalAlpha, ctx.filter = "copy", 0.1, "blur(3px)"
    ctx.shadowColor, ctx.shadowOffsetX = "blue", 20
    ctx:clearRect(20, 20, -10, -10)
    assert.equal(9900, picture.ink(ctx))
  end)
end)

describe("a translucent wash", function()
  for _, row in ipairs({
    { "white", "rgba(0, 0, 0, 0.2)", helpers.BLACK },
    { "black", "rgba(255, 255, 255, 0.2)", { 255, 255, 255, 255 } },
  }) do
    it("leaves no ghost of " .. row[1], function()
      local ctx = helpers.fill(picture.context(4, 4), row[1])
      for _ = 1, 100 do
        helpers.fill(ctx, row[2])
      end
      picture.expect(row[3], ctx, 1, 1)
    end)
  end
end)
