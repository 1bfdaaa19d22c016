local capped = require("spec.limits.capped")

describe("within 2 GB #memory", function()
  it("a canvas of 16384 x 16384 works", function()
    local out = capped([[
      local big = tela.createCanvas(16384, 16384):getContext("2d")
      big.fillStyle = "red"
      big:arc(16000, 16000, 1000, 0, 7)
      big:fill()
      print(big:getImageData(16383, 16383, 1, 1):getPixel(0, 0))]])
    assert.equal("255\t0\t0\t255\n", out)
  end)

  for _, case in ipairs(require("spec.limits.cases")) do
    it("going past the limit for " .. case[1] .. " is an error", function()
      local source = ("%s try(function() %s end)"):format(case[4] or "", case[2])
      assert.matches(case[3], capped(source, case.megabytes))
    end)
  end

  it("a blur or a font past its limit is drawn at the limit", function()
    local out = capped([[
      local function drawn(key, value, draw)
        ctx:reset()
        ctx.shadowColor = "red"
        ctx[key] = value
        draw()
        return ctx:getImageData(0, 0, 100, 100):getBytes()
      end
      local function box() ctx:fillRect(150, -500, 1000, 1000) end
      local function letter() ctx:fillText("\u{2588}", -500, 500) end
      for _, case in ipairs({
        { "shadowBlur", 1024, 1e30, box },
        { "filter", "blur(512px)", "blur(1e30px)", box },
        { "font", "10000px DejaVu Sans", "1e30px DejaVu Sans", letter },
      }) do
        local at = drawn(case[1], case[2], case[4])
        print(at == drawn(case[1], case[3], case[4]) and at:find("[^\0]") ~= nil)
      end]])
    assert.equal(("true\n"):rep(3), out)
  end)

  it("a ctx.font past its limit is ignored", function()
    local out = capped([[
      for _, size in ipairs({ 4096, 4097 }) do
        ctx.font = "10px serif"
        ctx.font = "20px serif" .. (" "):rep(size - 10)
        print(ctx.font)
      end]])
    assert.equal("20px serif\n10px serif\n", out)
  end)

  it("voices past the limit stop the oldest", function()
    local out = capped([[
      local sound, voices, playing = tela.createSound(math.sin, { duration = 1 }), {}, 0
      for i = 1, 10000 do voices[i] = sound:play() end
      for _, voice in ipairs(voices) do playing = playing + (voice.paused and 0 or 1) end
      print(playing, voices[1].paused, voices[10000].paused)]])
    assert.equal("128\ttrue\tfalse\n", out)
  end)

  -- Work in proportion to these shapes' size would never end.
  for _, drawing in ipairs({
    "ctx:fillRect(-1e12, -1e12, 2e12, 2e12)",
    "ctx:arc(50, 1e12, 1e12, 0, 7) ctx:fill()",
    "ctx.lineWidth = 20 ctx:arc(50, 1e12 + 50, 1e12, 0, 7) ctx:stroke()",
    "ctx:moveTo(-1e12, 0) ctx:bezierCurveTo(0, 1e12, 0, 1e12, 1e12, 0) ctx:fill()",
    "ctx.lineWidth = 20 ctx:setLineDash({ 9, 1 }) ctx:moveTo(-1e12, 50) ctx:lineTo(1e12, 50) ctx:stroke()",
    "ctx.filter = 'blur(4px)' ctx:arc(0, 0, 1e12, 0, 7) ctx:fill()",
    "ctx:arc(0, 0, 1e12, 0, 7) ctx:clip() ctx:fillRect(0, 0, 99, 99)",
    "ctx:fillRect(0, 0, 9, 9) ctx:drawImage(ctx.canvas, 0, 0, 9, 9, -1e6, -1e6, 2e6, 2e6)",
  }) do
    it("only what shows is drawn of: " .. drawing, function()
      assert.equal("255\n", capped(drawing .. " print(ctx:getImageData(54, 50, 1, 1).data[3])"))
    end)
  end
end)
