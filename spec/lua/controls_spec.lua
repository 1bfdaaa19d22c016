local shell = require("spec.support.shell")

describe("controls", function()
  local game, tela, log
  before_each(function()
    game, log = shell.load("tela.createWindow({ width = 400, height = 300 })"), {}
    tela = game.tela
    tela.addEventListener("control", function(event)
      log[#log + 1] = event.control .. (event.isRepeat and "+" or "")
      log.last = event
    end)
  end)

  local function heard(frames)
    game:step(frames)
    local text = table.concat(log, " ")
    log = { last = log.last }
    return text
  end

  it("come from keys, with their repeat, modifiers and direction", function()
    for code in ("ArrowLeft KeyD KeyW ArrowDown KeyQ Enter Space"):gmatch("%S+") do
      game:press(code)
    end
    game:keyDown("ControlLeft")
    game:keyDown("KeyA")
    game:keyRepeat("KeyA")
    assert.equal("left right up down confirm confirm left left+", heard())
    local last = log.last
    assert.same(
      { -1, 0, true, "key" },
      { last.directionX, last.directionY, last.ctrlKey, last.source }
    )
  end)

  it("come from a gamepad's buttons, which repeat until they are let go", function()
    for _, button in ipairs({ "a", "b", "start", "up" }) do
      game:pressGamepad(button)
    end
    game:setGamepad("down", 1, 2)
    assert.equal("confirm confirm up down", heard(24))
    assert.same(
      { 1, 2, "button" },
      { log.last.directionY, log.last.gamepad.index, log.last.source }
    )
    assert.equal("down+ down+ down+", heard(7))
    assert.is_true(tela.isControlDown("down"))
    game:disconnectGamepad(2)
    assert.equal("", heard(30))
    assert.is_false(tela.isControlDown("down"))
  end)

  it("come once from a stick that trembles, and again once it has gone back", function()
    for _, x in ipairs({ 0.4, 0.7, 0.55, 0.7, 0.1, 0.7, -1 }) do
      game:setGamepad("leftX", x)
    end
    assert.equal("right right left", heard())
    assert.same({ "stick", true }, { log.last.source, tela.isControlDown("left") })
  end)

  it("give a direction no longer than 1", function()
    game:keyDown("ArrowRight")
    game:keyDown("KeyD")
    game:step()
    assert.same({ 1, 0 }, { tela.getDirection() })
    game:setGamepad("up", 1)
    game:step()
    assert.near(-math.sqrt(0.5), select(2, tela.getDirection()), 1e-9)
    game:blur()
    game:setGamepad("up", 0)
    game:setGamepad("leftX", -0.6)
    game:step()
    assert.near(-0.5, tela.getDirection(), 1e-4)
  end)

  it("are not the game's while a widget takes them", function()
    local slider = tela.ui.slider({ value = 50 })
    slider:focus()
    game:keyDown("ArrowRight")
    game:setGamepad("right", 1)
    game:setGamepad("leftX", 1)
    assert.equal("", heard(25))
    assert.equal(55, slider.value)
    assert.same({ false, 0, 0 }, { tela.isControlDown("right"), tela.getDirection() })
  end)

  it("refuse a name that they lack", function()
    assert.error_matches(function()
      tela.isControlDown("jump")
    end, 'one of "left"')
  end)

  it("know whether a pointer is down, unless a widget has it", function()
    tela.ui.button()
    for _, case in ipairs({
      { "pointerDown", 20, false },
      { "touchStart", 200, true },
      { "touchEnd", 200, false },
      { "pointerUp", 20, false },
      { "pointerDown", 200, true },
      { "pointerUp", 20, false },
    }) do
      game[case[1]](game, case[2], 20)
      game:step()
      assert.equal(case[3], tela.isPointerDown())
    end
  end)
end)
