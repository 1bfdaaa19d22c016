local picture = require("spec.support.picture")
local shell = require("spec.support.shell")
local support = require("spec.text.support")
local tela = require("tela")
local box, context, drawn = support.box, support.context, support.drawn

local BLACK, RED, CLEAR = { 0, 0, 0, 255 }, { 255, 0, 0, 255 }, { 0, 0, 0, 0 }

setup(function()
  support.load(support.boxFont(), "Box")
  support.load(support.boxFont({ color = true }), "Paints")
end)

describe("ctx:fillText", function()
  local function boxOf(attributes, maxWidth)
    local ctx = context(attributes)
    ctx:fillText("EE", 50, 50, maxWidth)
    return box(ctx)
  end

  it("follows textAlign and direction", function()
    for align, lefts in pairs({
      left = { 50, 50 },
      right = { 10, 10 },
      center = { 30, 30 },
      start = { 50, 10 },
      ["end"] = { 10, 50 },
    }) do
      for i, direction in ipairs({ "ltr", "rtl" }) do
        local got = boxOf({ textAlign = align, direction = direction })
        assert.same({ lefts[i], 34, lefts[i] + 40, 54 }, got, align)
      end
    end
  end)

  it("follows textBaseline", function()
    local tops = { top = 50, hanging = 48, middle = 40, ideographic = 28, bottom = 30 }
    for baseline, top in pairs(tops) do
      assert.same({ 50, top, 90, top + 20 }, boxOf({ textBaseline = baseline }), baseline)
    end
  end)

  it("squeezes to maxWidth about the anchor, and never stretches", function()
    assert.same({ 45, 34, 55, 54 }, boxOf({ textAlign = "center" }, 10))
    assert.same({ 50, 34, 90, 54 }, boxOf({}, 45))
  end)

  it("draws nothing for numbers that the standard ignores, and says so", function()
    local result = shell.play([[
      local ctx = tela.createCanvas(20, 20):getContext("2d")
      ctx:fillText("W", 0, 10, 0)
      ctx:fillText("W", 0, 10, -1)
      ctx:fillText("W", 0, 10, 0 / 0)
      ctx:fillText("W", 0, 10, math.huge)
      ctx:strokeText("W", 0 / 0, 10)
      print(ctx:getImageData(0, 0, 20, 20):getBytes():find("[^\0]"))]])
    assert.equal("nil\n", result.out)
    assert.equal(5, select(2, result.err:gsub("does nothing", "")))
  end)

  it("keeps a level baseline sharp, unless asked for precision", function()
    for rendering, alpha in pairs({ auto = 255, geometricPrecision = 128 }) do
      local ctx = context({ textRendering = rendering })
      ctx:fillText("A", 10.25, 30.5)
      picture.expect({ 0, 0, 0, alpha }, ctx, 20, 30, 1)
      picture.expect({ 0, 0, 0, 191 }, ctx, 10, 20, 1)
    end
  end)

  it("follows the transform", function()
    for _, case in ipairs({
      { { 2, 0, 0, 3, 10, 60 }, { 10, 12, 30, 60 } },
      { { -1, 0, 0, -1, 50, 50 }, { 40, 50, 50, 66 } },
      { { 0, 1, -1, 0, 50, 50 }, { 50, 50, 66, 60 } },
      { { 500, 0, 0, 500, -4950, 20 }, { 0, 0, 50, 20 } },
    }) do
      local ctx = context({})
      ctx:setTransform(table.unpack(case[1]))
      ctx:fillText("I", 0, 0)
      assert.same(case[2], box(ctx))
    end
  end)

  it("leaves the current path alone", function()
    local ctx = context({})
    ctx:rect(0, 0, 5, 5)
    ctx:fillText("E", 50, 50)
    ctx:strokeText("E", 50, 50)
    assert.same({ true, false }, { ctx:isPointInPath(2, 2), ctx:isPointInPath(60, 45) })
  end)

  it("prints numbers as JavaScript does", function()
    for _, case in ipairs({
      { 10 / 2, "5" },
      { -42, "-42" },
      { -0.0, "0" },
      { 100.0, "100" },
      { 0.1 + 0.2, "0.30000000000000004" },
      { -12.5, "-12.5" },
      { 1e20, "100000000000000000000" },
      { 1e21, "1e+21" },
      { 0.000001, "0.000001" },
      { 1.5e-7, "1.5e-7" },
      { 5e-324, "5e-324" },
      { 0 / 0, "NaN" },
      { -math.huge, "-Infinity" },
      { false, "false" },
      { setmetatable({}, { __tostring = ("own"):gmatch(".+") }), "own" },
    }) do
      assert(drawn(case[2]) == drawn(case[1]), case[2])
    end
  end)

  it("draws the replacement character for each invalid sequence", function()
    assert.is_true(drawn("ab") ~= drawn("a\u{fffd}b"))
    assert.equal(drawn("a\u{fffd}b\u{fffd}c\u{fffd}"), drawn("a\xffb\xe5\x88c\xf0\x9f"))
    assert.equal(drawn(("\u{fffd}"):rep(2)), drawn("\xc0\x80"))
    assert.equal(drawn(("\u{fffd}"):rep(3)), drawn("\xed\xa0\x80"))
  end)

  it("names a wrong argument", function()
    local ctx = context({})
    for pattern, arguments in pairs({
      ["TypeError.*text"] = { {}, 0, 0 },
      ["TypeError.*%(y%)"] = { "A", 0 },
      ["TypeError.*maxWidth"] = { "A", 0, 0, "wide" },
      ["RangeError.*262144"] = { ("A"):rep(262145), 0, 0 },
    }) do
      assert.error_matches(function()
        ctx:fillText(table.unpack(arguments))
      end, pattern)
    end
  end)

  it("survives absurd sizes and places", function()
    for _, scale in ipairs({ 1e-150, 1e-9, 1e9, 1e150 }) do
      local ctx = context({ font = "10000px serif", letterSpacing = "-1e30px" })
      ctx:scale(scale, scale)
      ctx:fillText("Ag分", 1e308, -1e308, 1e-300)
      ctx:strokeText("Ag分", -1e300, 0)
      assert.equal(0, picture.ink(ctx))
    end
  end)

  it("stays white when white text is scaled onto white", function()
    local label = context({ font = "20px sans-serif", fillStyle = "white" }, 100, 30)
    label:fillText("White 分数", 2, 22)
    assert.is_true(picture.ink(label) > 100)
    local ctx = context({ fillStyle = "white" }, 150, 45)
    ctx:fillRect(0, 0, 150, 45)
    ctx:drawImage(label.canvas, 0, 0, 150, 45)
    assert.is_nil(picture.bytes(ctx):find("[^\255]"))
  end)
end)

describe("ctx:strokeText", function()
  it("uses the stroke's paint, width and join", function()
    for join, corner in pairs({ miter = RED, bevel = CLEAR }) do
      local ctx = context({ strokeStyle = "red", lineWidth = 6, lineJoin = join })
      ctx:strokeText("E", 20, 36)
      assert.same({ 17, 17, 43, 43 }, box(ctx))
      picture.expect(corner, ctx, 17, 17, 2)
      picture.expect(CLEAR, ctx, 30, 30)
    end
  end)

  it("dashes", function()
    local ctx = context({ lineWidth = 2 })
    ctx:setLineDash({ 4, 6 })
    ctx:strokeText("E", 20, 36)
    assert.near(64, picture.ink(ctx), 3)
  end)

  it("keeps the pen's width when maxWidth squeezes the glyphs", function()
    local ctx = context({ lineWidth = 4 })
    ctx:strokeText("E", 20, 36, 10)
    assert.same({ 18, 18, 32, 42 }, box(ctx))
  end)
end)

-- Masks, outlines and the layer for colour fonts are three routes to the same drawing.
for route, attributes in pairs({
  masks = {},
  outlines = { textRendering = "geometricPrecision" },
  ["a colour font"] = { font = "20px Paints" },
}) do
  describe("text from " .. route, function()
    local effects = {
      gradient = function(ctx)
        local gradient = ctx:createLinearGradient(10, 0, 50, 0)
        gradient:addColorStop(0, "red")
        gradient:addColorStop(1, "blue")
        ctx.fillStyle = gradient
      end,
      pattern = function(ctx)
        local tile = picture.context(3, 3)
        tile:fillRect(0, 0, 2, 1)
        ctx.fillStyle = ctx:createPattern(tile.canvas, "repeat")
      end,
      alpha = function(ctx)
        ctx.globalAlpha = 0.5
      end,
      shadow = function(ctx)
        ctx.shadowColor, ctx.shadowBlur, ctx.shadowOffsetY = "blue", 4, 9
      end,
      ["shadow from off the canvas"] = function(ctx)
        ctx:translate(-500, 0)
        ctx.shadowColor, ctx.shadowOffsetX = "blue", 500
      end,
      filter = function(ctx)
        ctx.filter = "blur(2px) invert(1)"
      end,
      clip = function(ctx)
        ctx:arc(30, 20, 12, 0, 7)
        ctx:clip()
      end,
    }
    for _, operation in ipairs({ "copy", "xor", "source-in", "destination-atop", "difference" }) do
      effects[operation] = function(ctx)
        ctx.globalCompositeOperation = operation
      end
    end

    for name, effect in pairs(effects) do
      it("equals the same rectangle under " .. name, function()
        local text, rect = context(attributes, 60, 50), context({}, 60, 50)
        for _, ctx in ipairs({ text, rect }) do
          ctx.fillStyle = "green"
          ctx:fillRect(0, 0, 60, 20)
          ctx.fillStyle = "gold"
          effect(ctx)
        end
        text:fillText("EE", 10, 26)
        rect:fillRect(10, 10, 40, 20)
        assert.near(0, picture.difference(rect, text), 3)
      end)
    end
  end)
end

describe("a colour glyph", function()
  it("keeps its own colour beside letters", function()
    local ctx = context({ font = "40px Paints" })
    ctx:fillText("AC", 10, 50)
    picture.expect(BLACK, ctx, 30, 35)
    picture.expect(RED, ctx, 70, 35)
    assert.same({ 10, 18, 90, 50 }, box(ctx))
    assert.near(80, ctx:measureText("AC").actualBoundingBoxRight, 0.5)
  end)

  -- The red em square, and over it the left half of its upper part in the foreground colour.
  local LAYERS = { { 4, 0 }, { 5, 0xffff } }

  it("paints its foreground layers as the text is painted", function()
    support.load(support.boxFont({ color = true, layers = LAYERS }), "Layers")
    local ctx = context({ font = "40px Layers" })
    local gradient = ctx:createLinearGradient(0, 0, 1, 0)
    gradient:addColorStop(1, "yellow")
    for _, case in ipairs({
      { "fill", "blue", { 0, 0, 255, 255 } },
      { "fill", gradient, { 255, 255, 0, 255 } },
      { "fill", "rgb(0 0 255 / 50%)", { 0, 0, 255, 128 } },
      { "stroke", "lime", { 0, 255, 0, 255 } },
    }) do
      ctx:clearRect(0, 0, 100, 100)
      ctx[case[1] .. "Style"] = case[2]
      ctx[case[1] .. "Text"](ctx, "C", 10, 50)
      picture.expect(case[3], ctx, 20, 35, 1)
      picture.expect({ 255, 0, 0, case[3][4] }, ctx, 40, 35, 1)
    end
  end)

  it("is sharp at any size", function()
    local ctx = context({ font = "2000px Paints" })
    ctx:fillText("C", 50, 200)
    picture.expect(CLEAR, ctx, 49, 50)
    picture.expect(RED, ctx, 50, 50)
  end)

  it("leaves a character that it cannot draw to the next font", function()
    support.load(support.boxFont({ color = true, layers = {}, blankC = true }), "Blank")
    local ctx = context({ font = "40px Blank, Box" })
    ctx:fillText("C", 10, 50)
    assert.same({ 10, 18, 50, 50 }, box(ctx))
  end)

  it("has limits on its layers", function()
    for count, color in pairs({ [1024] = RED, [1025] = BLACK }) do
      local layers = {}
      for i = 1, count do
        layers[i] = { 2, 0 }
      end
      support.load(support.boxFont({ color = true, layers = layers }), "Deep" .. count)
      local ctx = context({ font = "4px Deep" .. count })
      ctx:fillText("C", 0, 4)
      picture.expect(color, ctx, 1, 2)
    end
    assert.error_matches(function()
      context({ font = "4px Deep1024", letterSpacing = "-4px" }):fillText(("C"):rep(257), 0, 4)
    end, "RangeError.*262144 layers")
  end)

  it("takes the alpha of the paint", function()
    local ctx = context({ font = "40px Paints", fillStyle = "rgb(0 0 255 / 50%)" })
    ctx:fillText("C", 10, 50)
    picture.expect({ 255, 0, 0, 128 }, ctx, 30, 35, 1)
  end)
end)

describe("Chinese with no set-up", function()
  it("draws two different real glyphs at 48 px for an absent family in the window", function()
    local ctx = tela.createWindow({ width = 60, height = 60 }):getContext("2d")
    ctx.font = "3em 微软雅黑"
    assert.equal(96, ctx:measureText("分数").width)
    local seen = {}
    for _, character in ipairs({ "\u{10ffff}", "分", "数" }) do
      ctx:clearRect(0, 0, 60, 60)
      ctx:fillText(character, 4, 48)
      assert.is_nil(seen[picture.bytes(ctx)])
      seen[picture.bytes(ctx)] = true
    end
    local ink = box(ctx)
    assert.near(44, ink[4] - ink[2], 4)
  end)
end)
