local helpers = require("spec.canvas.helpers")
local picture = require("spec.support.picture")
local random = require("spec.raster.random")
local tela = require("tela")

local between = random.between

describe("a path of hairlines", function()
  before_each(function()
    math.randomseed(1)
  end)

  local function stroked(svg, width, height)
    local ctx = picture.context(width, height)
    ctx:stroke(tela.Path2D(svg))
    return ctx
  end

  -- A pen that is not quite round is traced as an outline, whose coverage is exact.
  local function withOutline(draw, width, height)
    local hairlines, outline = picture.context(width, height), picture.context(width, height)
    outline:scale(1, 1 + 1e-5)
    draw(hairlines)
    draw(outline)
    return hairlines, outline
  end

  it("is close to the outline of its lines, wherever they end", function()
    for round = 1, 300 do
      local svg, width = {}, between(0.25, 1)
      for i = 1, 2 do
        local reach = random.pick({ 3, 40, 40, 5000 })
        local x, y, dx, dy = between(-9, 79), between(-9, 79), between(-1, 1), between(-1, 1)
        dx, dy = dx * random.pick({ 0, 1e-9, reach, reach }), dy * random.pick({ 0, reach, reach })
        svg[i] = ("M%f %fL%f %f"):format(x - dx, y - dy, x + dx, y + dy)
      end
      local cap = random.pick({ "butt", "square", "round" })
      local hairlines, outline = withOutline(function(ctx)
        ctx.lineWidth, ctx.lineCap = width, cap
        ctx:stroke(tela.Path2D(table.concat(svg)))
      end, 70, 70)
      helpers.expect_alike(hairlines, outline, 80, "round " .. round)
      local length = picture.ink(outline) / width -- each pixel of it may be out by one sample
      assert.near(picture.ink(outline), picture.ink(hairlines), 0.3 + length / 32)
    end
  end)

  it("has the weight of its outline along curves and dashes", function()
    for _, dashes in ipairs({ {}, { 6, 4 }, { 0, 3 } }) do
      local hairlines, outline = withOutline(function(ctx)
        ctx.lineCap = "square"
        ctx:setLineDash(dashes)
        ctx:stroke(tela.Path2D("M5 5C150 0 -50 95 95 90A40 20 30 0 1 10 50"))
      end)
      helpers.expect_alike(hairlines, outline, 110)
      assert.near(picture.ink(outline), picture.ink(hairlines), picture.ink(outline) / 40)
    end
  end)

  it("keeps the gaps of short dashes on a line of many steps", function()
    local ctx = picture.context()
    ctx:setLineDash({ 1, 1 })
    ctx:stroke(tela.Path2D("M5 5.5" .. ("h0.25"):rep(360)))
    assert.equal(45, picture.ink(ctx))
  end)

  it("is exact when it is level or upright, with whole corners", function()
    for _, svg in ipairs({ "M2.5 2.5h9v40h-5", "M3 3h9v40h-4v-9H3z", "M3 3.25h9M0 0M5.75 9v30.5" }) do
      local hairlines, outline = withOutline(function(ctx)
        ctx:stroke(tela.Path2D(svg))
      end)
      helpers.expect_alike(hairlines, outline, 1, svg)
    end
  end)

  it("has its caps beyond lines of no length", function()
    assert.equal(30, picture.ink(stroked("M5 5.5h0h10h20h0")))
  end)

  it("paints a crossing once, and lines that coincide no darker than one", function()
    local ctx = picture.context(9, 9)
    ctx.strokeStyle = "#00000080"
    ctx:stroke(tela.Path2D("M0 4.5H9M4.5 0V9"))
    picture.expect({ 0, 0, 0, 128 }, ctx, 4, 4, 1)
    picture.expect({ 0, 0, 0, 128 }, stroked(("M0 4H9"):rep(300), 9, 9), 4, 4, 1)
  end)

  it("leaves no seam between tiny steps, or between bars", function()
    local steps, bars = {}, {}
    for i = 0, 299 do
      steps[i + 1], bars[i + 1] = ("M%f 4.5h0.2"):format(i / 5), ("M%d 0v9"):format(i)
    end
    picture.expect({ 0, 0, 0, 255 }, stroked(table.concat(steps), 60, 9), 30, 4)
    picture.expect({ 0, 0, 0, 255 }, stroked(table.concat(bars), 60, 9), 30, 4)
  end)

  it("is the same inside a clip, and leaves nothing for the next stroke", function()
    for round = 1, 100 do
      local points = {}
      for i = 1, 24 do
        points[i] = between(-30, 130)
      end
      local box = { math.random(0, 60), math.random(0, 60), math.random(40), math.random(40) }
      local clipped, whole, cut = picture.context(), picture.context(), picture.context()
      clipped:rect(table.unpack(box))
      clipped:clip()
      for _, ctx in ipairs({ clipped, whole }) do
        ctx:beginPath()
        helpers.polyline(ctx, points)
        ctx:stroke()
        ctx:getImageData(0, 0, 1, 1)
        assert.equal(18, picture.ink(stroked("M0 0.5h9M91 99.5h9")))
      end
      cut:putImageData(whole:getImageData(table.unpack(box)), box[1], box[2])
      helpers.expect_alike(clipped, cut, 9, "round " .. round)
    end
  end)

  it("reaches the far sides of the longest canvases, and comes from any distance", function()
    local wide = stroked("M-1e8 1.5H1e8M32766.5 3V1e8", 32767, 9)
    local tall = stroked("M1.5 -1e8V1e8M3 32766.5H1e8", 9, 32767)
    for _, ctx in ipairs({ wide, tall }) do
      assert.equal(32767 + 6, picture.ink(ctx))
    end
    assert.equal(200, picture.ink(stroked("M-1e30 1.5H1e30M-1e30 9.5H1e30")))
  end)
end)
