local helpers = require("spec.canvas.helpers")
local picture = require("spec.support.picture")
local random = require("spec.raster.random")
local tela = require("tela")

local function loaded(canvas)
  local path = os.tmpname()
  canvas:saveAs(path)
  local image = tela.loadImage(path)
  os.remove(path)
  return image
end

-- One column in eight is white, so the mean is 32.
local function stripes(width, height)
  local ctx = helpers.fill(picture.context(width, height), "black")
  for x = 3, width, 8 do
    helpers.fill(ctx, "white", x, 0, 1, height)
  end
  return ctx.canvas
end

describe("a loaded image that shrinks", function()
  local image
  setup(function()
    image = loaded(stripes(256, 256))
  end)

  local function spawn(ctx, tint)
    local world = tela.createWorld({ width = 32, height = 32 })
    world:spawn({ image = image, x = 15, y = 15, width = 30, height = 30, tint = tint })
    world:draw(ctx)
  end

  for name, draw in pairs({
    ["drawn whole"] = function(ctx)
      ctx:drawImage(image, 0, 0, 30, 30)
    end,
    ["drawn in part"] = function(ctx)
      ctx:drawImage(image, 5, 7, 200, 200, 0, 0, 23, 23)
    end,
    ["along one axis"] = function(ctx)
      ctx:drawImage(image, 0, 0, 30, 300)
    end,
    rotated = function(ctx)
      ctx:rotate(0.1)
      ctx:drawImage(image, 0, 0, 30, 30)
    end,
    ["in a pattern"] = function(ctx)
      ctx:scale(0.11, 0.11)
      helpers.fill(ctx, ctx:createPattern(image, "repeat"), 0, 0, 999, 999)
    end,
    ["as an entity"] = spawn,
    ["as a tinted entity"] = function(ctx)
      spawn(ctx, "#00000001")
    end,
  }) do
    it("is averaged, " .. name, function()
      local ctx = picture.context(32, 32)
      draw(ctx)
      for x = 3, 20 do
        picture.expect({ 32, 32, 32, 255 }, ctx, x, 10, 1)
      end
    end)
  end

  it("stays crisp without smoothing", function()
    local ctx, seen = picture.context(32, 32), {}
    ctx.imageSmoothingEnabled = false
    ctx:drawImage(image, 0, 0, 30, 30)
    for x = 0, 29 do
      seen[picture.pixel(ctx, x, 10)[1]] = true
    end
    assert.same({ [0] = true, [255] = true }, seen)
  end)

  it("takes nothing from outside its source rectangle", function()
    math.randomseed(1)
    for _, cell in ipairs({ { 16, 16, 32, 32 }, { 13, 7, 37, 41 }, { 13, 7, 601, 555 } }) do
      local x, y, width, height = table.unpack(cell)
      local sheet = helpers.fill(picture.context(640, 640), "lime")
      sheet = loaded(helpers.fill(sheet, "red", x, y, width, height).canvas)
      for round = 1, 24 do
        local ctx, scale = picture.context(40, 40), random.pick({ 0.5, 0.25, 0.3, 0.07 })
        ctx.imageSmoothingQuality = random.pick({ "low", "high" })
        ctx:translate(20, 20)
        ctx:rotate(random.pick({ 0, 0, 0.3 }))
        local corner = round % 2 * scale -- the first or the last one is in sight
        local left, top = math.random() - corner * width, math.random() - corner * height
        ctx:drawImage(sheet, x, y, width, height, left, top, width * scale, height * scale)
        assert.truthy(picture.bytes(ctx):find("\255\0\0\255", 1, true))
        assert.equal("", (picture.bytes(ctx):gsub("[\0\255]\0\0.", "")))
      end
    end
  end)
end)

describe("a large canvas", function()
  local function copy_of(canvas)
    local ctx = picture.context(canvas.width, canvas.height)
    ctx:drawImage(canvas, 0, 0)
    return ctx.canvas
  end

  local function patchwork()
    local ctx = picture.context(700, 300)
    ctx:drawImage(random.canvas(70, 30), 0, 0, 700, 300)
    return ctx
  end

  before_each(function()
    math.randomseed(2)
  end)

  it("shrinks after small changes as a new one does", function()
    local large, kept, fresh = patchwork(), picture.context(200, 100), picture.context(200, 100)
    kept.imageSmoothingQuality, fresh.imageSmoothingQuality = "high", "high"
    for round = 1, 60 do
      local x, y = math.random(0, 699), math.random(0, 299)
      if round % 3 == 0 then
        large:putImageData(tela.ImageData(9, 9), x, y)
      else
        helpers.fill(large, random.color(255), x, y, math.random(90), math.random(90))
      end
      local part = random.pick({ { 0, 0, 700, 300 }, { 31, 9, 600, 280 }, { 400, 90, 250, 200 } })
      local scale, left, top =
        random.pick({ 0.2, 0.43 }), math.random(-99, 150), math.random(-50, 80)
      for ctx, source in pairs({ [kept] = large.canvas, [fresh] = copy_of(large.canvas) }) do
        local width, height = part[3] * scale, part[4] * scale
        ctx:drawImage(source, part[1], part[2], part[3], part[4], left, top, width, height)
      end
      if round % 4 == 0 then
        helpers.expect_alike(fresh, kept, 0, "round " .. round)
      end
    end
  end)

  it("is drawn with the pixels that it had at the call", function()
    local large, ctx = picture.context(700, 300), picture.context(700, 300)
    for x = 0, 9 do
      helpers.fill(large, ("rgb(%d 0 0)"):format(x), 0, 0, 700, 299)
      ctx:drawImage(large.canvas, x, 0)
    end
    local pattern = ctx:createPattern(large.canvas, "repeat")
    helpers.fill(large, "lime", 0, 0, 20, 20)
    helpers.fill(ctx, pattern, 10, 0, 1, 1)
    for x = 0, 10 do
      picture.expect({ math.min(x, 9), 0, 0, 255 }, ctx, x, 0)
    end
  end)

  it("leaves each pattern with the pixels that it had", function()
    local large, patterns, expected = patchwork(), {}, {}
    for i = 1, 24 do
      patterns[i], expected[i] =
        large:createPattern(large.canvas, "repeat"), picture.context(40, 40)
      expected[i]:drawImage(large.canvas, 0, 0)
      for _ = 1, math.random(0, 3) do
        helpers.fill(large, random.color(), math.random(0, 30), math.random(0, 30), 15, 15)
      end
      if i % 5 == 0 then
        large:putImageData(tela.ImageData(9, 9), i, i)
      elseif i % 7 == 0 then
        helpers.fill(large, patterns[i - 1], 20, 20, 9, 9)
      end
    end
    for i, pattern in ipairs(patterns) do
      helpers.expect_alike(expected[i], helpers.fill(picture.context(40, 40), pattern), 0, i)
    end
  end)

  it("is filled with its own pattern from the pixels that it had", function()
    local large = helpers.fill(picture.context(700, 300), "red", 0, 0, 20, 1)
    local pattern = large:createPattern(large.canvas, "repeat")
    large:translate(0, 1)
    helpers.fill(large, pattern, 0, 0, 20, 20)
    assert.equal(40, picture.ink(large))
  end)

  it("is drawn onto itself as a copy of it would be", function()
    local backdrop = patchwork().canvas
    for round = 1, 30 do
      local seed, drawn = math.random(1 << 30), {}
      for i = 1, 2 do
        math.randomseed(seed)
        local ctx = copy_of(backdrop):getContext("2d")
        ctx:rect(300, 100, 40, 40)
        ctx:clip()
        ctx.globalCompositeOperation = random.pick({ "source-over", "copy", "source-in" })
        ctx.shadowColor, ctx.shadowOffsetX = "red", random.pick({ 0, 0, 30 })
        ctx:translate(random.pick({ 320, 320, 320, 2000 }), 120)
        ctx:rotate(random.pick({ 0, 0, 0.5 }))
        local x, y, side = math.random(0, 400), math.random(0, 100), math.random(9, 200)
        local size, corner = side * random.pick({ 1, 1, 2, 0.5 }), random.pick({ 0, -9.25, -50 })
        ctx:drawImage(
          i == 1 and ctx.canvas or backdrop,
          x,
          y,
          side,
          side,
          corner,
          corner,
          size,
          size
        )
        drawn[i] = picture.context(60, 60)
        drawn[i]:drawImage(ctx.canvas, -290, -90)
      end
      helpers.expect_alike(drawn[1], drawn[2], 2, "round " .. round)
    end
  end)
end)
