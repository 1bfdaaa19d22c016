-- The display that these windows open on is 1024 x 768.
local window = require("spec.support.window")

local SHARP = [[
  local canvas = tela.createWindow({ width = 96, height = 64, sharp = true })
  local ctx = canvas:getContext("2d")
  local function shown(x, y) return ("%06x"):format(devices.shown(x, y)) end
  local function resize(width, height) devices.resize(width, height) wait(20) end
]]

-- Each takes a context, and the factor for what a transform does not scale.
local DRAWINGS = [[
  local photo = tela.createCanvas(64, 64)
  for i = 0, 31 do photo:getContext("2d"):fillRect(2 * i, i, 1, 32) end
  local function disc(c) c:beginPath() c:arc(40, 30, 20, 0, 7) end
  local drawings = {
    disc = function(c) disc(c) c:fill() end,
    curve = function(c) c:beginPath() c:moveTo(5.1, 5.1) c:bezierCurveTo(90, 0, 0, 70, 90.1, 60.1) c:stroke() end,
    path2D = function(c) c:rotate(0.2) c:fill(tela.Path2D("M20 5Q90 0 60 40z")) end,
    dashes = function(c) c:setLineDash({ 3, 2 }) disc(c) c:stroke() end,
    text = function(c) c:fillText("Sharp", 4, 20) c.lineWidth = 0.3 c:strokeText("text", 4, 50) end,
    image = function(c) c:drawImage(photo, 4, 4, 8, 8) end,
    pattern = function(c) c.fillStyle = c:createPattern(photo, nil) c:scale(0.25, 0.25) c:fillRect(0, 0, 200, 200) end,
    gradient = function(c)
      c.fillStyle = c:createLinearGradient(10, 0, 12, 1)
      c.fillStyle:addColorStop(0, "red") c.fillStyle:addColorStop(1, "blue") c:fillRect(0, 0, 96, 64)
    end,
    shadow = function(c, k) c.shadowColor, c.shadowBlur, c.shadowOffsetX = "red", 2 * k, 9 * k disc(c) c:fill() end,
    filter = function(c, k) c.filter = ("blur(%dpx) drop-shadow(%dpx 0 red)"):format(k, 9 * k) disc(c) c:fill() end,
    clips = function(c)
      disc(c) c:clip() c:save() c:beginPath() c:rect(0, 0, 40, 64) c:clip() c:rotate(0.3) c:fillRect(0, 0, 90, 20)
      c:restore() c:fillRect(30, 40, 60, 20)
    end,
    clear = function(c) c:fillRect(0, 0, 90, 60) c:rotate(0.3) c:clearRect(20, 5, 30, 30) end,
    erasing = function(c) c:fillRect(0, 0, 50, 60) c.globalCompositeOperation = "destination-in" disc(c) c:fill() end,
    itself = function(c, k) c:fillText("Twice", 4, 20) c:drawImage(c.canvas, 0, 0, 96 * k, 32 * k, 0, 32, 96, 32) end,
    world = function(c)
      local world = tela.createWorld({ width = 96, height = 64 })
      world:spawn({ x = 20, y = 20, radius = 9, color = "red" })
      world:spawn({ x = 60, y = 30, width = 16, height = 16, image = photo, angle = 1 })
      world:draw(c)
    end,
  }
]]

describe("a sharp window", function()
  -- The script waits for a shader or a blur in each call, and for a gradient only later.
  for name, setting in pairs({
    gradient = [[ctx.fillStyle = ctx:createRadialGradient(0, 0, 0, 0, 0, 99)
      ctx.fillStyle:addColorStop(0, "#ff000080") ctx.fillStyle:addColorStop(1, "#0000ff80")]],
    shader = "ctx.fillStyle = tela.createShader(function(x, y) return 255 * math.sin(x * y), 0, 0 end)",
    blur = "ctx.filter = 'blur(0.6px)'",
  }) do
    it(("is given up for a slow %s, and not for a slow script #soak"):format(name), function()
      assert.same({ "true", "false", "true" }, (window.run(SHARP .. ([[
        local layers, busy = 0, 0.045
        local function frame()
          ctx:save() %s
          for _ = 1, layers do ctx:fillRect(0, 0, 96, 50) end
          ctx:restore()
          ctx.fillStyle = "white" ctx:fillRect(0, 56, 96, 8)
          ctx.fillStyle = "black" ctx:fillRect(10.5, 56, 20, 8)
          local start = tela.clock()
          repeat until tela.clock() - start >= busy
          tela.requestAnimationFrame(frame)
        end
        frame()
        local function isSharp(k) return shown(10.5 * k - 1, 60 * k) .. shown(10.5 * k, 60 * k) == "ffffff000000" end
        wait(35) print(isSharp(8))
        busy = 0
        for _ = 1, 100 do
          layers = layers + (tela.frameTime() < 45 and 1 + layers // 2 or 0)
          wait(3)
          if not isSharp(8) then break end
        end
        print(isSharp(8))
        layers = 0 resize(384, 256) print(isSharp(4))
      ]]):format(setting))))
    end)
  end

  it("opens enlarged before the script goes on, and keeps the game's coordinates", function()
    assert.same({ "768\t512", "96\t1\t1", "pointerdown 50.5 25" }, (window.run(SHARP .. [[
        local width, height = devices.window() print(width, height)
        print(canvas.width, ctx:getTransform().a, tela.window.pixelRatio)
        log("x y", "pointerdown", "resize") wait()
        devices.button(true, 404, 200) wait(2) resize(500, 500)
      ]])))
  end)

  it("opens enlarged by a fraction if it cannot be doubled", function()
    local source =
      "tela.createWindow({ width = 480, height = 320, sharp = true }) print((devices.window()))"
    assert.same({ "720" }, (window.run(source)))
  end)

  it("has the display's density", function()
    local lines = window.run(SHARP .. [[
      ctx:fillRect(0, 0, 161 / 16, 64) wait(5) print(shown(160, 9), shown(161, 9))
    ]], { DISPLAY_DENSITY = 2 })
    assert.same({ "000000\tffffff" }, lines)
  end)

  it("shows its background through clear pixels, and an opaque picture as it is", function()
    local lines = window.run(SHARP .. [[
      ctx.fillStyle = "red" ctx:fillRect(0, 0, 96, 64) wait(5) print(shown(8, 8))
      ctx:clearRect(1, 1, 1, 1) wait(5) print(shown(7, 7), shown(8, 8))
    ]])
    assert.same({ "ff0000", "ff0000\tffffff" }, lines)
  end)

  it("shows what a canvas of its size would, and reads as a plain one #soak", function()
    local lines = window.run(SHARP .. DRAWINGS .. [[
      for name, draw in pairs(drawings) do
        local plain, large = tela.createCanvas(96, 64), tela.createCanvas(768, 512):getContext("2d")
        ctx:reset() draw(ctx, 1) draw(plain:getContext("2d"), 1)
        large:scale(8, 8) draw(large, 8) wait(5)
        local data, worst = large:getImageData(0, 0, 768, 512).data, 0
        for i = 0, 768 * 512 - 1, 5 do
          local green = 255 + (data[4 * i + 1] - 255) * data[4 * i + 3] / 255
          worst = math.max(worst, math.abs(green - (devices.shown(i % 768, i // 768) >> 8 & 255)))
        end
        print(worst < 3 and canvas:toDataURL() == plain:toDataURL() and "same" or name .. " " .. worst)
      end
    ]])
    assert.equal(("same"):rep(15), table.concat(lines))
  end)

  it("has no seams at a scale with a fraction", function()
    local lines = window.run(SHARP .. [[
      local tile = tela.createCanvas(3, 3) tile:getContext("2d"):fillRect(0, 0, 3, 3)
      local cells = {
        function(x, y) ctx:fillRect(x, y, 3, 3) end,
        function(x, y) ctx:drawImage(tile, x, y) end,
        function(x, y) for i = 0.5, 3 do ctx:stroke(tela.Path2D(("M%d %fh3"):format(x, y + i))) end end,
        function(x, y) ctx:strokeRect(x + 0.5, y + 0.5, 2, 2) ctx:fillRect(x + 1, y + 1, 1, 1) end,
        function(x, y) ctx:fill(tela.Path2D(("M%d %dh3v1h-2v2h-1z"):format(x, y))) ctx:fillRect(x + 1, y + 1, 2, 2) end,
        function(x, y) ctx:save() ctx:beginPath() ctx:rect(x, y, 3, 3) ctx:clip()
          ctx:fillRect(0, 0, 99, 99) ctx:restore() end,
        function(x, y) ctx:putImageData(tile:getContext("2d"):getImageData(0, 0, 3, 3), x, y) end,
      }
      resize(261, 174)
      ctx.fillStyle = "white" ctx:fillRect(0, 0, 96, 64) ctx.fillStyle = "black"
      for x = 0, 31 do for y = 0, 21 do cells[(x + 2 * y) % #cells + 1](3 * x, 3 * y) end end
      wait(5)
      local lightest = 0
      for x = 0, 260 do for y = 0, 173 do lightest = math.max(lightest, devices.shown(x, y)) end end
      print(lightest)
    ]])
    assert.same({ "0" }, lines)
  end)

  it("keeps its picture and its clip through a resize", function()
    assert.same(
      { "ff0000\tffffff", "ff0000\tffffff", "ff0000\t0000ff\tffffff" },
      (
        window.run(SHARP .. [[
        ctx.fillStyle = "red" ctx:fillRect(0, 0, 10.5, 64)
        ctx:arc(60, 32, 20, 0, 7) ctx:clip()
        resize(48, 32) resize(768, 512) print(shown(83, 9), shown(84, 9))
        resize(384, 256) print(shown(41, 9), shown(42, 9))
        ctx.fillStyle = "blue" ctx:fillRect(0, 0, 96, 64) wait(5)
        print(shown(41, 9), shown(240, 128), shown(168, 56))
      ]])
      )
    )
  end)

  it("is sharp in what is drawn right after the game resizes its canvas", function()
    local lines = window.run([[
      local canvas = tela.createWindow({ sharp = true })
      canvas.width, canvas.height = 128, 96
      canvas:getContext("2d"):fillRect(0, 0, 10.5, 96) wait(20)
      print(devices.window(), devices.shown(62, 9), devices.shown(63, 9))
    ]])
    assert.same({ "768\t0\t16777215" }, lines)
  end)

  it("shows the game's own pixels while its saved clips would take too much memory", function()
    local lines = window.run(SHARP .. [[
      ctx:rect(-0.5, -0.5, 99, 99)
      for _ = 1, 3000 do ctx:save() ctx:clip() end
      ctx:fillRect(0, 0, 10.5, 9)
      wait(5) print(shown(40, 9), shown(86, 9) == "ffffff")
    ]])
    assert.same({ "000000\tfalse" }, lines)
  end)

  it(
    "reads as a plain canvas through random calls with extreme numbers, and resizes #soak",
    function()
      local lines = window.run(SHARP .. [[
      local plain, image = tela.createCanvas(96, 64):getContext("2d"), tela.createCanvas(5, 5)
      image:getContext("2d"):fillRect(1, 1, 3, 3)
      local NUMBERS = { 0, 1, 1, 2, 0.5, -1, 7, 20, 20, 33.3, 64, 96, 1e-9, 3000, 1e9, 1e307 }
      local METHODS = { fillRect = 4, clearRect = 4, strokeRect = 4, rect = 4, arc = 5, lineTo = 2, fill = 0,
        stroke = 0, clip = 0, beginPath = 0, save = 0, restore = 0, translate = 2, scale = 2, rotate = 1,
        resetTransform = 0 }
      local calls = {
        function(c, v) c:drawImage(c.canvas, table.unpack(v)) end,
        function(c, v) c:drawImage(image, v[1], v[2], v[3], v[4]) end,
        function(c, v) c:fillText("Ag", v[1], v[2]) c:strokeText("y", v[3], v[4]) end,
        function(c, v) c:putImageData(c:getImageData(v[1], v[2], 9, 9), v[3], v[4]) end,
        function(c, v) c.shadowColor, c.shadowBlur, c.shadowOffsetX = "red", v[1], v[2] end,
        function(c, v) c.filter = ("blur(%gpx)"):format(math.abs(v[1])) end,
        function(c, v) c.lineWidth, c.imageSmoothingEnabled = math.abs(v[1]) + 0.1, v[2] > 5 end,
        function(c, v) c.globalCompositeOperation = v[1] > 5 and "xor" or "copy" end,
      }
      for name, count in pairs(METHODS) do
        calls[#calls + 1] = function(c, v) c[name](c, table.unpack(v, 1, count)) end
      end
      math.randomseed(1)
      local differences = 0
      for round = 1, 120 do
        if round % 10 == 5 then resize(math.random(50, 400), math.random(50, 300)) end
        if round % 10 ~= 5 then ctx:reset() plain:reset() end
        for _ = 1, 25 do
          local call, v = calls[math.random(#calls)], {}
          for i = 1, 8 do v[i] = NUMBERS[math.random(#NUMBERS)] end
          if pcall(call, ctx, v) ~= pcall(call, plain, v) then differences = differences + 1 end
        end
        if canvas:toDataURL() ~= plain.canvas:toDataURL() then differences = differences + 1 end
      end
      print(differences)
    ]])
      assert.same({ "0" }, lines)
    end
  )

  it("draws its widgets again for a new size", function()
    local add, resize = 'tela.ui.button({ text = "Sharp", x = 4, y = 4 }) ', "resize(960, 640) "
    local sum = [[
      wait(5)
      local sum = 0
      for x = 0, 599 do for y = 0, 299 do sum = sum + devices.shown(x, y) end end
      print(sum)
    ]]
    local early = window.run(SHARP .. add .. "wait(2) " .. resize .. sum)
    assert.same(early, (window.run(SHARP .. resize .. add .. sum)))
  end)
end)
