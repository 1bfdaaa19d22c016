local shell = require("spec.support.shell")

describe("a loaded image", function()
  local START = [[
    tela.createCanvas(8, 8):saveAs("a.png")
    local seen = setmetatable({}, { __mode = "v" })
    local function isAlive() collectgarbage() collectgarbage() return seen[1] ~= nil end
  ]]
  local function printed(source)
    local result = shell.play(START .. source)
    assert.equal("", result.err)
    return result.out
  end

  it("stays the same while the game holds it, and goes when it is dropped", function()
    assert.equal(
      "true\nfalse\ntrue\n",
      printed(
        [[
      local image = tela.loadImage("a.png")
      seen[1] = image
      print(isAlive())
      image = nil
      print(isAlive())
      image = tela.loadImage("a.png")
      tela.setTimeout(function() print(isAlive() or image == tela.loadImage("a.png")) end, 9000)]]
      )
    )
  end)

  it("is kept for a game that asks for it every frame, until that stops", function()
    assert.equal(
      "true\nfalse\n",
      printed([[
      tela.loadImage("a.png")
      seen[1] = tela.loadImage("a.png")
      local timer = tela.setInterval(function() tela.loadImage("a.png") collectgarbage() end, 100)
      tela.setTimeout(function() print(isAlive()) tela.clearInterval(timer) end, 9000)
      tela.setTimeout(function() print(isAlive()) end, 14000)]])
    )
  end)

  it("is not kept by a slide show that goes round and round", function()
    assert.equal(
      "true\n",
      printed([[
      for i = 1, 12 do tela.createCanvas(1200, 1200):saveAs(i .. ".png") end
      for i = 0, 23 do seen[i] = tela.loadImage(i % 12 + 1 .. ".png") end
      isAlive()
      local count = 0
      for i = 0, 11 do count = count + (seen[12 + i] and 1 or 0) end
      print(count <= 6)]])
    )
  end)
end)
