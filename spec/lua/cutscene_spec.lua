local shell = require("spec.support.shell")

describe("a cutscene", function()
  local game, tela, log
  before_each(function()
    game, log = shell.load("tela.createWindow({ width = 8, height = 8 })"), {}
    tela = game.tela
  end)

  local function note(what)
    log[#log + 1] = what or math.floor(tela.now() * 0.06)
  end

  it("starts at once, and goes on in the frame in which each wait is over", function()
    local box = { x = 0 }
    local scene = tela.startCutscene(function()
      note()
      tela.wait()
      note()
      tela.wait(100)
      note()
      tela.wait(tela.tween(box, { x = 1 }, 100))
      note()
      tela.wait(tela.createSound(math.sin, { duration = 0.1 }):play())
      note()
      tela.wait(function()
        return tela.now() >= 25000 / 60
      end)
      note()
    end)
    game:step(24)
    assert.is_true(scene.active)
    game:step()
    assert.same({ { 0, 1, 7, 13, 19, 25 }, false }, { log, scene.active })
  end)

  it("waits through a sound's pause, but not once it is stopped", function()
    local voice = tela.createSound(math.sin, { duration = 1 }):play()
    local scene = tela.startCutscene(function()
      tela.wait(voice)
    end)
    game:step(2)
    voice:pause()
    game:step(2)
    assert.is_true(scene.active)
    voice:stop()
    game:step()
    assert.is_false(scene.active)
  end)

  it("needs a new press for each wait, and not the one that started it", function()
    tela.addEventListener("keydown", function()
      tela.startCutscene(function()
        note(tela.wait("confirm"))
        note(tela.wait("confirm", 500))
      end)
    end, { once = true })
    game:press("Space")
    game:step(5)
    game:press("ArrowLeft")
    game:step(5)
    assert.same({}, log)
    game:press("Enter")
    game:step(5)
    assert.same({ "confirm" }, log)
    game:step(30)
    assert.same({ "confirm", 500 }, log)
  end)

  it("is one of more that wait for a control than an event has listeners", function()
    local done, last = 0, nil
    for _ = 1, 10002 do
      last = tela.startCutscene(function()
        tela.wait("confirm")
        done = done + 1
      end)
    end
    last:cancel()
    game:step()
    game:press("Enter")
    game:step(2)
    assert.equal(10001, done)
  end)

  it("stands still in the pause menu, and waits for a game's own control", function()
    game = shell.load("tela.createWindow({ width = 320, height = 180, pauseMenu = true })")
    tela = game.tela
    tela.defineControl("talk", { "KeyE" })
    tela.startCutscene(function()
      note(tela.wait("talk", 500))
    end, { clock = tela.createClock() })
    game:press("Escape")
    game:press("KeyE")
    game:step(60)
    game:press("Escape")
    game:step(5)
    assert.same({}, log)
    game:press("KeyE")
    game:step()
    assert.same({ "talk" }, log)
  end)

  it("gives its clock to what it starts", function()
    local clock = tela.createClock()
    clock.speed = 0.5
    tela.startCutscene(function()
      tela.wait(tela.tween({ x = 0 }, { x = 1 }, 100))
      note()
      tela.wait(tela.startCutscene(function()
        tela.wait(100)
      end))
      note()
    end, { clock = clock })
    game:step(30)
    assert.same({ 12, 24 }, log)
  end)

  it("is cancelled with what it has started, and closes its variables", function()
    local tween, inner
    local scene = tela.startCutscene(function()
      local _ <close> = setmetatable({}, {
        __close = function()
          note("closed")
        end,
      })
      tween = tela.tween({ x = 0 }, { x = 1 }, 9000)
      for _ = 1, 20 do
        tela.wait(tela.tween({}, {}, 0))
      end
      inner = tela.startCutscene(function()
        tela.wait(100)
        note("inner")
      end)
      tela.wait(inner)
      note("outer")
    end)
    game:step(22)
    scene:cancel()
    assert.same({ false, false, false }, { scene.active, tween.active, inner.active })
    scene:cancel()
    game:step(20)
    assert.same({ "closed" }, log)
  end)

  it("leaves its tweens running when it ends by itself", function()
    local box = { x = 0 }
    tela.startCutscene(function()
      tela.tween(box, { x = 1 }, 100)
    end)
    game:step(6)
    assert.equal(1, box.x)
  end)

  it("can clear its own clock, and then start the next level on it", function()
    local clock, old, new = tela.createClock(), { x = 0 }, { x = 0 }
    tela.startCutscene(function()
      tela.tween(old, { x = 1 }, 100)
      clock:clear()
      tela.tween(new, { x = 1 }, 100)
      tela.startCutscene(function()
        tela.wait(50)
        note("next")
      end)
      tela.wait()
      note("cancelled")
    end, { clock = clock })
    game:step(7)
    assert.same({ 0, 1, { "next" } }, { old.x, new.x, log })
  end)

  it("reports an error with its own traceback", function()
    local result = shell.play([[local function open(door)
        return door.name
      end
      tela.startCutscene(function()
        tela.wait(100)
        open(nil)
      end)]])
    assert.equal(1, result.status)
    assert.matches(
      "main.lua:2: attempt to index[^\n]*\n  %S*main.lua:2: in open\n  %S*main.lua:6: in a function\n",
      result.err
    )
  end)

  it("names what is wrong", function()
    assert.error_matches(function()
      tela.wait(1)
    end, "only in a function that tela.startCutscene runs")
    for thing, message in pairs({
      [-1] = "0 or more",
      jump = 'tela.wait: .*"jump"',
      [{}] = "not a table",
    }) do
      assert.error_matches(function()
        tela.startCutscene(function()
          tela.wait(thing)
        end)
      end, "TypeError.*" .. message)
    end
  end)
end)
