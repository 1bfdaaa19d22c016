local shell = require("spec.support.shell")

describe("a finaliser that runs inside a call", function()
  -- The holder's finaliser revives objects whose own are still due, behind many others. Only `call`
  -- allocates after that, so theirs run inside it.
  local REVIVE = [[
    local canvas, ctx, pattern, world, sound, music
    local lasting = tela.createWorld({ width = 9, height = 9 })
    local spot, dot = { x = 1, y = 1 }, { x = 1, y = 1, radius = 5, color = "red", lifetime = 0 }
    local outlasting = tela.createCanvas(9, 9):getContext("2d")
    lasting:spawn(dot)
    tela.createSound(math.sin, { duration = 0.05 }):saveAs("a.wav")
    local dashes, lazy = {}, setmetatable({}, { __index = function() local _ = {} end })
    for i = 1, 20 do dashes[i] = i end
    local function call() %s end
    local function abandon()
      local it = tela.createCanvas(300, 300)
      local held = { it, it:getContext("2d") }
      held[3] = held[2]:createPattern(tela.createCanvas(1, 1), "repeat")
      held[2].fillStyle = held[2]:createLinearGradient(0, 0, 1, 1)
      held[2]:setLineDash(dashes)
      held[4] = tela.createWorld({ width = 9, height = 9 })
      held[4]:spawn(dot)
      held[5], held[6] = tela.loadSound("a.wav"), tela.loadMusic("a.wav")
      local mortal = { __gc = function() end }
      for i = 7, 5000 do held[i] = setmetatable({}, mortal) end
      setmetatable(held, { __gc = function() canvas, ctx, pattern, world, sound, music = table.unpack(held, 1, 6) end })
    end
    tela.createCanvas(1, 1):getContext("2d"):measureText("A") -- starting the fonts would collect
    abandon()
    while not canvas do local _ = {} end
    local calls = 0
    print(select(2, pcall(function() while true do call() calls = calls + 1 end end)), calls > 0)]]

  for _, call in ipairs({
    "ctx:getImageData(0, 0, 1, 1)",
    'ctx:measureText("A")',
    "ctx:fillText(math.random(), 0, 9)",
    "ctx:setLineDash(dashes)",
    "assert(ctx:getLineDash()[20] == 20)",
    'ctx.fillStyle:addColorStop(0, "red")',
    "assert(canvas:getBoundingClientRect().width == 300)",
    "pattern:setTransform(lazy)",
    "lasting:draw(ctx, lazy)",
    "world:spawn(dot)",
    "world:burst(dot)",
    'world:query(spot, "default")',
    'world:query(setmetatable(spot, getmetatable(lazy)), "default")',
    'world:block("a", "b", lazy)',
    'lazy.group = "default" world:draw(outlasting, lazy)',
    "sound:play()",
    "sound:play(lazy)",
    "music:play(lazy)",
  }) do
    it("may end the object of " .. call, function()
      local result = shell.play(REVIVE:format(call))
      assert.matches("InvalidStateError: this %w+ has been garbage%-collected\ttrue\n$", result.out)
      assert.equal(0, result.status)
    end)
  end

  it("may change the style that is being read", function()
    local result = shell.play([[
      local ctx = tela.createCanvas(1, 1):getContext("2d")
      ctx.fillStyle = ctx:createLinearGradient(0, 0, 1, 1)
      setmetatable({}, { __gc = function() ctx.fillStyle = "red" end })
      local style
      repeat style = ctx.fillStyle until type(style) == "string"
      print(style)]])
    assert.equal("#ff0000\n", result.out)
  end)
end)
