local capped = require("spec.limits.capped")

local MEGABYTES = 400

describe("running out of memory #memory #limits", function()
  for _, case in ipairs({
    { "Lua's strings", "kept[i] = ('a'):rep(1 << 24)" },
    {
      "canvases",
      "kept[i] = tela.createCanvas(4096, 4096):getContext('2d') kept[i]:fillRect(0, 0, 1, 1)",
    },
    { "pixel data", "kept[i] = tela.ImageData(4096, 4096)" },
    { "paths", "kept[i] = tela.Path2D(kept[i - 1] or 'M0 0L1 1') kept[i]:addPath(kept[i])" },
    {
      "entities",
      "kept[1] = kept[1] or tela.createWorld({ width = 9, height = 9 }) kept[1]:burst({ count = 1e5 })",
    },
  }) do
    it("with " .. case[1] .. " is an error, and the game can go on", function()
      local source = [[
        try(function() local kept = {} for i = 1, math.huge do %s end end)
        collectgarbage()
        collectgarbage()
        ctx:fillRect(0, 0, 1, 1)
        print(ctx:getImageData(0, 0, 1, 1):getPixel(0, 0))]]
      assert.matches("memory[^\n]*\n0\t0\t0\t255\n$", capped(source:format(case[2]), MEGABYTES))
    end)
  end

  -- Its outline has billions of points, so going on after the failure would be a hang.
  it("ends a stroke at once", function()
    local source = [[
      local kept = {}
      pcall(function() for i = 1, math.huge do kept[i] = ("a"):rep(1 << 23) end end)
      kept[1], kept[2] = nil, nil
      collectgarbage()
      ctx.lineWidth, ctx.lineCap = 1e5, "round"
      ctx:setLineDash({ 6e-5, 6e-5 })
      ctx:moveTo(0, 50)
      ctx:lineTo(100, 50)
      try(ctx.stroke, ctx)]]
    assert.matches("out of memory", capped(source, MEGABYTES))
  end)

  it("is no crash when a call gets a vast text", function()
    local calls = {
      "tela.createWindow({ id = vast })",
      "tela.createWindow({ title = vast })",
      "tela.window.title = vast",
      "require(vast)",
      "dofile(vast)",
      "assert(loadfile(vast))",
      "tela.readFile(vast)",
      "tela.loadImage(vast)",
      "tela.loadSound(vast)",
      "tela.loadMusic(vast)",
      "tela.loadFont(vast, 'a')",
      "tela.loadFont('/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf', vast) ctx:fillText('a', 0, 0)",
      "tela.launch(vast)",
      "require('tela.test').load(vast)",
      "ctx.canvas:saveAs(vast)",
      "ctx.canvas:toDataURL(vast)",
      "tela.createSound({ 0 }):saveAs(vast)",
      "ctx.font = vast",
      "ctx.filter = vast",
      "ctx.fillStyle = vast",
      "ctx.lang = vast",
      "ctx[vast] = 1",
      "tela.isKeyDown(vast)",
      "tela.addEventListener(vast, print)",
      "tela.storage.setItem(vast, 1)",
      "tela.storage.setItem('a', { [vast] = print })",
      "tela.createWorld({ width = 9, height = 9 }):spawn({ group = vast, color = vast })",
    }
    local source = [[
      local vast, ballast = ("\255"):rep(1024):rep(32 << 10), {}
      collectgarbage()
      pcall(function() for i = 1, math.huge do ballast[i] = tela.ImageData(1024, 1024) end end)
      for _ = 1, ROOM // 4 do table.remove(ballast) end
      collectgarbage()
    ]]
    for _, call in ipairs(calls) do
      source = ("%s collectgarbage() try(function() %s end)\n"):format(source, call)
    end
    -- With room for no copy, and with room for one that Lua makes.
    for _, room in ipairs({ 16, 48 }) do
      local _, answers = capped(source:gsub("ROOM", room), MEGABYTES):gsub("\n", "")
      assert.is_true(answers >= #calls)
    end
  end)
end)
