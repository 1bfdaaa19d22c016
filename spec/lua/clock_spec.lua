local shell = require("spec.support.shell")

describe("a clock", function()
  local game, tela, clock, log
  before_each(function()
    game, log = shell.load(""), {}
    tela = game.tela
    clock = tela.createClock()
  end)

  local function note(what)
    log[#log + 1] = what or math.floor(tela.now() * 0.06)
  end

  it("clears what has started since another was cleared in the same frame", function()
    local other = tela.createClock()
    local kept = tela.tween({ x = 0 }, { x = 1 }, { clock = other })
    for _ = 1, 2 do
      clock:clear()
      local tween = tela.tween({ x = 0 }, { x = 1 }, { clock = clock })
      clock:clear()
      assert.same({ false, true }, { tween.active, kept.active })
    end
  end)

  it("counts from when it was made, at its speed, from the next frame on", function()
    game:step(60)
    clock.speed = 0.25
    assert.same({ 1000, 1, 0 }, { clock.now, clock.frames, tela.createClock().now })
    game:step(60)
    assert.same({ 1250, 0.25 }, { clock.now, clock.frames })
    clock.paused = true
    game:step(60)
    assert.same({ 1250, 0, 0.25 }, { clock.now, clock.frames, clock.speed })
  end)

  it("freezes for whole frames, which overlap", function()
    clock:freeze(50)
    clock:freeze(20)
    for frame = 1, 7 do
      game:step()
      note(clock.frames)
      clock:freeze(frame == 4 and 20 or 0)
    end
    assert.same({ 0, 0, 0, 1, 0, 0, 1 }, log)
    assert.near(2000 / 60, clock.now, 1e-7)
  end)

  it("slows its timers, and holds even one of no delay while it is paused", function()
    clock:setInterval(note, 100)
    game:step(6)
    clock.speed = 0.5
    game:step(12)
    clock.paused = true
    clock:setTimeout(note, 0, "zero")
    game:step(10)
    assert.same({ 6, 18 }, log)
    clock.paused = false
    game:step(12)
    assert.same({ 6, 18, "zero", 40 }, log)
  end)

  it("shares its timers' ids with the game, and lives while it has any", function()
    tela.setTimeout(note, 10, "game")
    tela.clearTimeout(clock:setTimeout(note, 10, "cancelled"))
    tela.createClock():setTimeout(note, 30, "dropped")
    collectgarbage()
    game:step(3)
    clock:setTimeout(note, 10, "again")
    game:step()
    assert.same({ "game", "dropped", "again" }, log)
  end)

  it("slows and stops a world", function()
    local world = tela.createWorld({ width = 100, height = 100 })
    local ball = world:spawn({ x = 0, radius = 1, vx = 4 })
    clock.speed = 0.25
    clock:freeze(50)
    for _ = 1, 10 do
      game:step()
      world:step(clock.frames)
    end
    assert.equal(7, ball.x)
  end)

  it("slows and pauses its tweens", function()
    local box = { x = 0 }
    clock.speed = 0.5
    tela.tween(box, { x = 60 }, { duration = 1000, easing = "linear", clock = clock })
    game:step(20)
    clock.paused = true
    game:step(20)
    assert.near(10, box.x, 1e-6)
    clock.paused, clock.speed = false, 2
    game:step(25)
    assert.equal(60, box.x)
  end)

  it("can be cleared of all that runs on it, even from there, and used again", function()
    local own, other = tela.tween({ x = 0 }, { x = 1 }, { clock = clock }), tela.tween({}, {})
    clock:setInterval(note, 100)
    local scene = tela.startCutscene(function()
      tela.wait()
      clock:clear()
      tela.wait()
      note("cutscene")
    end, { clock = clock })
    game:step()
    assert.same({ false, false, true }, { own.active, scene.active, other.active })
    clock:setTimeout(note, 200)
    game:step(30)
    assert.same({ 13 }, log)
  end)

  it("keeps a headless game alive for as long as it has a timer", function()
    local result = shell.play([[local clock = tela.createClock() clock.speed = 0.5
      clock:setInterval(print, 1000)
      clock:setTimeout(function() print(tela.now() // 1) clock:clear() end, 100)]])
    assert.same({ 0, "200.0\n" }, { result.status, result.out })
  end)

  it("names what is wrong", function()
    assert.error_matches(function()
      clock.speed = -1
    end, "clock.speed must be from 0 to 100")
    assert.error_matches(function()
      clock:setTimeout(100, print)
    end, "argument 1 %(callback%)")
    assert.error_matches(function()
      tela.tween({}, {}, { clock = 1 })
    end, "clock must be a Clock, not 1")
  end)
end)
