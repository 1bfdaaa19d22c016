local shell = require("spec.support.shell")
local tela = require("tela")

local function context(width, height)
  return tela.createCanvas(width or 70, height or 50):getContext("2d")
end

local function bytesOf(ctx)
  return ctx:getImageData(0, 0, ctx.canvas.width, ctx.canvas.height):getBytes()
end

local function places(x, y)
  return 2 * x, 2 * y, 7
end

describe("a shader", function()
  it("gets each pixel's centre, in the context's coordinates", function()
    local ctx = context()
    ctx.fillStyle = tela.createShader(places)
    ctx:translate(10, 0)
    ctx:scale(0.5, 1)
    ctx:fillRect(0, 0, 100, 50)
    assert.same({ 2, 1, 7, 255 }, { ctx.canvas:getPixel(10, 0) })
    assert.same({ 198, 99, 7, 255 }, { ctx.canvas:getPixel(59, 49) })
    assert.same({ 0, 0, 0, 0 }, { ctx.canvas:getPixel(60, 49) })
  end)

  it("takes a remainder by infinity as Lua does", function()
    local ctx = context()
    ctx.fillStyle = tela.createShader(function(x, y)
      return 2 * x % math.huge, 2 * y % 4, 0
    end)
    ctx:fillRect(0, 0, 70, 50)
    assert.same({ 41, 3, 0, 255 }, { ctx.canvas:getPixel(20, 3) })
  end)

  it("paints a bitmap font, and letters beside an emoji, as a gradient does", function()
    tela.loadFont("spec/players/features/cutscene/digits.fnt", "Digits")
    local function draw(font, text, isShaded)
      local ctx = context()
      local paint = ctx:createLinearGradient(0, 0, 1, 0)
      paint:addColorStop(0, "rgb(10 200 30)")
      ctx.font = font
      ctx.fillStyle = not isShaded and paint
        or tela.createShader(function()
          return 10, 200, 30
        end)
      ctx:fillText(text, 5, 30)
      return bytesOf(ctx)
    end
    for font, text in pairs({ ["20px Digits"] = "12", ["20px serif"] = "ab😀" }) do
      assert.truthy(draw(font, text, true):find("\10\200\30\255", 1, true))
      assert.is_true(draw(font, text, true) == draw(font, text, false))
    end
  end)

  it(
    "clamps its colour, takes NaN and missing items as 0, and is clear where it returns nothing",
    function()
      local ctx, list = context(4, 1), { 50 }
      ctx.fillStyle = tela.createShader(function(x)
        if x < 3 then
          return 400 * x - 300, x * 0 / 0, 10 + list[x + 0.5], x > 2 and 51 or nil
        end
      end)
      ctx:fillRect(0, 0, 4, 1)
      assert.equal("\0\0\60\255\255\0\10\255\255\0\10\51\0\0\0\0", bytesOf(ctx))
    end
  )

  -- stylua: ignore
  for name, draw in pairs({
    ["a soft rectangle"] = function(ctx) ctx:fillRect(3.5, 2.25, 60, 40.5) end,
    ["a frame"] = function(ctx) ctx:strokeRect(5, 5, 60, 40) end,
    ["a circle"] = function(ctx) ctx:arc(35, 25, 22, 0, 7) ctx:fill() end,
    ["a curve"] = function(ctx) ctx:bezierCurveTo(9, 0, 90, 9, 20, 45) ctx.lineWidth = 5 ctx:stroke() end,
    ["text"] = function(ctx) ctx.font = "30px serif" ctx:fillText("Way", 3, 24) ctx:strokeText("up", 9, 44) end,
    ["alpha"] = function(ctx) ctx.globalAlpha = 0.5 ctx:fillRect(0, 0, 70, 50) end,
    ["a clip"] = function(ctx) ctx:arc(35, 25, 22, 0, 7) ctx:clip() ctx:fillRect(0, 0, 70, 50) end,
    ["multiply"] = function(ctx) ctx.globalCompositeOperation = "multiply" ctx:fillRect(5, 5, 50, 40) end,
    ["source-in"] = function(ctx) ctx.globalCompositeOperation = "source-in" ctx:fillRect(5, 5, 50, 30.5) end,
    ["a shadow"] = function(ctx) ctx.shadowColor, ctx.shadowBlur = "red", 4 ctx:fillRect(15, 15, 40, 20) end,
    ["a filter"] = function(ctx) ctx.filter = "blur(1px) invert(1)" ctx:fillRect(15, 15, 40, 20) end,
  }) do
    it("paints as a pattern of its colours would, with " .. name, function()
      local function backdrop()
        local ctx = context()
        ctx.fillStyle = "#c08040"
        ctx:fillRect(0, 10, 45, 30)
        return ctx
      end
      local function swapped(source)
        return tela.createShader(function(x, y)
          local r, g = source:getPixel(y, x)
          return g + 2 * x, r / 2 + y, 7, x < 30 and 255 or 100
        end)
      end
      local tile, results = context(), {}
      tile.fillStyle = swapped(backdrop().canvas)
      tile:fillRect(0, 0, 70, 50)
      for way = 1, name == "text" and 2 or 3 do -- the last samples the canvas that it draws on
        local ctx = backdrop()
        local source = (way == 2 and backdrop() or ctx).canvas
        local style = way == 1 and ctx:createPattern(tile.canvas, "repeat") or swapped(source)
        ctx.fillStyle, ctx.strokeStyle = style, style
        draw(ctx)
        results[way] = bytesOf(ctx)
        assert.is_true(results[1] == results[way])
      end
      assert.is_true(results[1] ~= bytesOf(backdrop()))
    end)
  end

  it("captures its values at each drawing", function()
    local ctx, level, bytes = context(400, 300), 10, tela.Uint8Array({ 1 })
    ctx.fillStyle = tela.createShader(function(x)
      return level, bytes[x // 1000], 0
    end)
    ctx:fillRect(0, 0, 400, 300)
    level, bytes[0] = 20, 2
    ctx:fillRect(0, 0, 1, 1)
    level, bytes[0] = 30, 3
    assert.same({ 20, 2, 0, 255 }, { ctx.canvas:getPixel(0, 0) })
    assert.same({ 10, 1, 0, 255 }, { ctx.canvas:getPixel(399, 299) })
  end)

  it("lasts as long as a saved state holds it", function()
    local ctx = context()
    for level = 1, 20 do
      ctx.fillStyle = tela.createShader(function()
        return level, 0, 0
      end)
      ctx:save()
    end
    collectgarbage()
    for level = 20, 1, -1 do
      ctx:restore()
      ctx:fillRect(0, 0, 1, 1)
      assert.equal(level, (ctx.canvas:getPixel(0, 0)))
    end
    local shader = tela.createShader(places)
    ctx.strokeStyle = shader
    assert.equal(shader, ctx.strokeStyle)
  end)

  it("is let go with the canvas that it draws on and samples", function()
    local held = setmetatable({}, { __mode = "k" })
    do
      local ctx = context()
      ctx.fillStyle = tela.createShader(function(x, y)
        return ctx.canvas:sample(x, y)
      end)
      ctx:fillRect(0, 0, 9, 9)
      held[ctx.canvas] = true
    end
    collectgarbage()
    collectgarbage()
    assert.is_nil(next(held))
  end)

  it("names a loop that does not end", function()
    local ctx = context(300, 200)
    ctx.fillStyle = tela.createShader(function(x, y)
      while x > 100 do
        y = y + 1
      end
      return y, 0, 0
    end)
    assert.error_matches(function()
      ctx:fillRect(0, 0, 300, 200)
    end, "the loop at .*shader_spec.lua:%d+ has not ended after 100000 turns")
    ctx:fillRect(0, 0, 50, 50)
    assert.equal(11, (ctx.canvas:getPixel(0, 10) | 1))
  end)

  it("shifts sums of channels as plain Lua does, even large or negative ones", function()
    local source, ctx = context(), context()
    source.fillStyle = tela.createShader(places)
    source:fillRect(0, 0, 70, 50)
    local function mix(x, y)
      local r, g, b = source.canvas:getPixel(x, y)
      local grey = (77 * r + 150 * g + 29 * b) >> 8
      return 255 - grey + (grey >> 1 >> 0) + (r >> 64), (r * 1234567 + g >> 3) % 251, r - g >> 56
    end
    ctx.fillStyle = tela.createShader(mix)
    ctx:fillRect(0, 0, 70, 50)
    for i = 0, 70 * 50 - 1 do
      local r, g, b = mix(i % 70, i // 70)
      assert.same({ r, g, b, 255 }, { ctx.canvas:getPixel(i % 70, i // 70) })
    end
  end)

  it("raises for a nil only if some pixel meets it", function()
    local ctx, lights = tela.createCanvas(1, 1):getContext("2d"), { { isSpot = false } }
    local line = debug.getinfo(1, "l").currentline + 4
    ctx.fillStyle = tela.createShader(function()
      local red = 0
      for _, light in ipairs(lights) do
        red = red + (light.isSpot and light.cone.angle or 7)
      end
      return red, 0, 0
    end)
    ctx:fillRect(0, 0, 1, 1)
    assert.equal(7, (ctx.canvas:getPixel(0, 0)))
    lights[2] = { isSpot = true }
    local _, problem = pcall(ctx.fillRect, ctx, 0, 0, 1, 1)
    assert.matches("met a nil at [^:]*:" .. line .. ": attempt to index nil", problem)
  end)

  it("makes as many turns of a loop over fractions as plain Lua does", function()
    local ctx = tela.createCanvas(1, 1):getContext("2d")
    for _, loop in ipairs({
      { 0, 1, 0.1 },
      { 1, 0, -0.05 },
      { 0, 2 * math.pi, math.pi / 6 },
      { 0, 0.3, 0.1 },
      { 1, 0, 0.5 },
    }) do
      local function turns()
        local count = 0
        for _ = loop[1], loop[2], loop[3] do
          count = count + 1
        end
        return count, 0, 0
      end
      ctx.fillStyle = tela.createShader(turns)
      ctx:fillRect(0, 0, 1, 1)
      assert.equal((turns()), (ctx.canvas:getPixel(0, 0)))
    end
  end)

  it("gives math.atan's angle for zeros of either sign, infinities and NaN", function()
    local list = { 0.0, -0.0, 0, 1, -1, math.huge, -math.huge, 0 / 0 }
    local ctx = context(#list, #list)
    local function angle(x, y)
      local rise, run = list[math.ceil(y)] * -1, list[math.ceil(x)]
      local radians = math.atan(rise, run)
      return radians == radians and math.floor(math.deg(radians) / 45 + 5.5) or 0, 0, 0
    end
    ctx.fillStyle = tela.createShader(angle)
    ctx:fillRect(0, 0, #list, #list)
    for x = 0.5, #list do
      for y = 0.5, #list do
        assert.equal((angle(x, y)), (ctx.canvas:getPixel(x, y)), x .. ", " .. y)
      end
    end
  end)

  it("ends a loop at the last integer, as compute and plain Lua do", function()
    local ctx, array = context(4, 1), tela.Float64Array(4)
    local most, least = math.maxinteger, math.mininteger
    for _, loop in ipairs({
      { most - 5, most, 1, turns = { 6, 5, 4, 3 } },
      { most - 5, math.huge, 2, turns = { 3, 3, 2, 2 } },
      { least + 1, least, -1, turns = { 2, 3, 4, 5 } },
      { 0, most, most - 1, turns = { 2, 2, 1, 1 } },
      { -2, least, least, turns = { 1, 1, 2, 2 } },
    }) do
      local function turns(x)
        local count = 0
        for _ = loop[1] + math.floor(x), loop[2], loop[3] do
          count = count + 1
        end
        return count, 0, 0
      end
      ctx.fillStyle = tela.createShader(turns)
      ctx:fillRect(0, 0, 4, 1)
      array:compute(function(i)
        return (turns(i))
      end)
      for x, count in ipairs(loop.turns) do
        local found = { turns(x - 1), ctx.canvas:getPixel(x - 1, 0), array[x - 1] }
        assert.same({ count, count, count }, found)
      end
    end
  end)

  it("gives whole powers of whole numbers exactly", function()
    local ctx = tela.createCanvas(11, 6):getContext("2d")
    ctx.fillStyle = tela.createShader(function(x, y)
      return (x // 1) ^ (y // 1) // 1 % 256, 0, 0
    end)
    ctx:fillRect(0, 0, 11, 6)
    for x = 0, 10 do
      for y = 0, 5 do
        assert.equal(x ^ y % 256, (ctx.canvas:getPixel(x, y)))
      end
    end
  end)

  it("reads pictures as plain Lua does", function()
    local source, ctx = context(9, 7), context()
    source.fillStyle = tela.createShader(function(x, y)
      return x * 29 % 256, y * 91 % 256, 200, y < 3 and 255 or x * 28
    end)
    source:fillRect(0, 0, 9, 7)
    for _, method in ipairs({ "getPixel", "sample" }) do
      for _, zoom in ipairs({ 1, 0.1875 }) do
        local function read(x, y)
          local r, g, _, a = source.canvas[method](source.canvas, x * zoom - 2.25, y * zoom - 1)
          return r, g, a
        end
        ctx.fillStyle = tela.createShader(read)
        ctx:fillRect(0, 0, 70, 50)
        for i = 0, 70 * 50 - 1 do
          local actual = { ctx.canvas:getPixel(i % 70, i // 70) }
          for channel, value in ipairs({ read(i % 70 + 0.5, i // 70 + 0.5) }) do
            assert(math.abs(actual[channel] - value) < 0.51, method)
          end
        end
      end
    end
  end)

  it("gives the same frames at every vector width and thread count", function()
    local hashes = {}
    for i, simd in ipairs({ "avx512", "avx2", "baseline" }) do
      local command =
        { "spec/players/features/compiled", "--headless", "--frames", "20", "--seed", "1" }
      table.move({ "--threads", 4 - i, "--hashes", "/dev/stdout" }, 1, 4, #command + 1, command)
      hashes[i] = shell.tela(command, { env = { TELA_SIMD = simd } }).out
    end
    assert.equal(20 * 17, #hashes[1])
    assert.same({ hashes[1], hashes[1], hashes[1] }, hashes)
  end)
end)

describe("a canvas", function()
  local ctx = context(2, 1)
  ctx.fillStyle = "rgb(200 100 0)"
  ctx:fillRect(0, 0, 1, 1)

  it("gives the pixel that holds a point, or the nearest", function()
    assert.same({ 200, 100, 0, 255 }, { ctx.canvas:getPixel(0.99, 0.5) })
    assert.same({ 200, 100, 0, 255 }, { ctx.canvas:getPixel(-math.huge, 0 / 0) })
    assert.same({ 0, 0, 0, 0 }, { ctx.canvas:getPixel(1, 9) })
  end)

  it("samples between centres, and a clear pixel does not darken its neighbour", function()
    assert.same({ 200, 100, 0, 255 }, { ctx.canvas:sample(0.5, 0) })
    assert.same({ 200, 100, 0, 63.75 }, { ctx.canvas:sample(1.25, 7) })
  end)

  it("that is empty cannot be read", function()
    local empty = tela.createCanvas(0, 0)
    assert.error_matches(function()
      empty:sample(0, 0)
    end, "no pixels")
    ctx.fillStyle = tela.createShader(function(x, y)
      return empty:sample(x, y)
    end)
    assert.error_matches(function()
      ctx:fillRect(0, 0, 1, 1)
    end, "no pixels")
  end)
end)
