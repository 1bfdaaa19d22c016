require("tela")
local shell = require("spec.support.shell")
local test = require("tela.test")

local GUEST = [[
  local tela = require("tela")
  local ctx = tela.createWindow({ width = 20, height = 10, fps = 50 }):getContext("2d")
  ctx.fillStyle = ... or "blue"
  ctx:fillRect(0, 0, 20, 10)
  leaked = true
  tela.addEventListener("keydown", function(event)
    if event.code == "KeyQ" then tela.quit(7) end
    if event.code == "KeyP" then ctx:fillText(#tela.getGamepads() .. " pads", 0, 8) end
  end)
]]

describe("tela.launch", function()
  local folder, game, tela
  before_each(function()
    folder = shell.folder({
      ["menu/main.lua"] = [[require("tela").createWindow({ background = "red" }) return _G]],
      ["guest/main.lua"] = GUEST,
      ["broken/main.lua"] = "\nerror('oops')",
      ["brief/main.lua"] = "local _ = 1",
    })
    game = test.load(folder:file("menu"))
    tela = game.tela
  end)
  after_each(function()
    folder:remove()
  end)

  it("shows the other game until it quits, and tells its status", function()
    local status
    tela.launch("../guest", {
      args = { "lime" },
      onExit = function(code)
        status = code
      end,
    })
    game:step()
    assert.same({ "guest", 0, 255, 0 }, { game.name, game:pixel(5, 5) })
    game:press("KeyQ")
    game:step()
    assert.same({ "menu", 7, 255, 0, 0 }, { game.name, status, game:pixel(5, 5) })
    assert.is_nil(game.exitStatus)
    assert.is_nil(game.exports.leaked)
  end)

  it("stops the first game's time and input meanwhile, and releases what it held", function()
    local keys = {}
    tela.addEventListener("keydown", function(event)
      keys[#keys + 1] = event.code
    end)
    game:keyDown("Enter")
    game:step(3)
    tela.launch("../guest", { exitKey = "Escape" })
    game:keyUp("Enter")
    game:step(100)
    game:press("Escape")
    game:step(4)
    assert.near(100, tela.now(), 6 * 2 ^ -24)
    assert.same({ "Enter" }, keys)
    assert.is_false(tela.isKeyDown("Enter"))
  end)

  it("stops its sound meanwhile", function()
    local sound = tela.createSound({ 0, 0.5, 0, -0.5 })
    local voice = sound:play({ loop = true, playbackRate = 0.1 })
    game:step()
    local position = voice.currentTime
    tela.launch("../guest")
    game:step(7)
    assert.equal(position, voice.currentTime)
  end)

  it("hands the gamepads over, and lets their back button return", function()
    game:connectGamepad()
    game:step()
    tela.launch("../guest", { exitKey = "Escape" })
    game:press("KeyP")
    game:step()
    assert.is_true(game:hasText("1 pads"))
    game:pressGamepad("back")
    game:step(2)
    assert.same({ "menu", 1 }, { game.name, #tela.getGamepads() })
  end)

  it("comes straight back from a script with nothing to do", function()
    tela.launch("../brief")
    game:step()
    assert.equal("menu", game.name)
  end)

  it("raises where it is called if the game is missing or fails to start", function()
    assert.matches(
      "launch_spec.lua:%d+: NotFoundError: .*absent",
      select(
        2,
        pcall(function()
          tela.launch("../absent")
        end)
      )
    )
    assert.matches(
      "broken/main.lua:2: oops",
      select(
        2,
        pcall(function()
          tela.launch("../broken")
        end)
      )
    )
    game:step()
    assert.equal("menu", game.name)
  end)

  it("refuses a game that launches itself without end", function()
    folder:write("loop/main.lua", 'require("tela").launch(".")')
    assert.error_matches(function()
      tela.launch("../loop")
    end, "more than 16 deep")
  end)
end)
