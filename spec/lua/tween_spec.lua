local shell = require("spec.support.shell")

describe("tela.tween", function()
  local game, tela, box
  before_each(function()
    game, box = shell.load(""), { x = 0, y = 10 }
    tela = game.tela
  end)

  it("moves on game time, before the frame's callbacks, and ends exactly", function()
    local completed, seen = 0, nil
    local tween = tela.tween(box, { x = 60, y = 20 }, {
      duration = 1000,
      easing = "linear",
      onComplete = function()
        completed = completed + 1
      end,
    })
    game:step(29)
    tela.requestAnimationFrame(function()
      seen = box.x
    end)
    game:step()
    assert.same({ 30, 15, true }, { seen, box.y, tween.active })
    game:step(30)
    assert.same({ "60", 1, false }, { tostring(box.x), completed, tween.active })
    game:step(10)
    assert.equal(1, completed)
  end)

  it("has easings that go from 0 to 1, with the usual values between", function()
    local count = 0
    for name, ease in pairs(tela.easings) do
      count = count + 1
      assert.near(0, ease(0), 1e-9, name)
      assert.near(1, ease(1), 1e-9, name)
    end
    assert.equal(31, count)
    local halfway = {
      inQuad = 0.25,
      outCubic = 0.875,
      inOutSine = 0.5,
      inCirc = 0.1339746,
      inBack = -0.0876975,
      outBounce = 0.765625,
    }
    for name, value in pairs(halfway) do
      assert.near(value, tela.easings[name](0.5), 1e-6, name)
    end
    assert.near(1, tela.easings.outBounce(1 / 2.75), 1e-9)
  end)

  it("waits for its delay, and starts from the value of that moment", function()
    tela.tween(box, { x = 200 }, { delay = 500, duration = 1000, easing = "linear" })
    game:step(20)
    box.x = 100
    game:step(40)
    assert.near(150, box.x, 1e-9)
  end)

  it("goes there and back, once or for ever", function()
    local once = tela.tween(box, { x = 6 }, { duration = 100, easing = "linear", yoyo = true })
    local ever = tela.tween(
      box,
      { y = 16 },
      { duration = 100, easing = "linear", yoyo = true, loop = true }
    )
    game:step(9)
    assert.near(3, box.x, 1e-9)
    game:step(7)
    assert.same({ 0, false, true }, { box.x, once.active, ever.active })
    assert.near(14, box.y, 1e-9)
  end)

  it("gives a field up to a later tween", function()
    tela.tween(box, { x = 1000, y = 0 }, 1000)
    game:step(5)
    tela.tween(box, { x = -5 }, 100)
    game:step(60)
    assert.same({ x = -5, y = 0 }, box)
  end)

  it("can be cancelled or finished, and chained from onComplete", function()
    local tween = tela.tween(box, { x = 60 }, { duration = 1000, easing = "linear" })
    game:step(6)
    tween:cancel()
    tela
      .tween(box, { y = 0 }, {
        onComplete = function()
          tela.tween(box, { y = 99 }, 0)
        end,
      })
      :finish()
    assert.equal(0, box.y)
    game:step(6)
    assert.same({ x = 6, y = 99 }, box)
  end)

  it("holds a field where an easing overshoots what it takes", function()
    local world = tela.createWorld({ width = 9, height = 9 })
    local sound = tela.createSound({ 0, 1, 0 })
    sound.volume = 0
    for _, case in ipairs({
      { world:spawn({ radius = 5 }), "radius", 0, "inOutBack", frames = 50, held = 0 },
      { world:spawn({ scale = 0 }), "scale", 1, "inBack", frames = 20, held = 0 },
      { sound, "volume", 1, "outBack", frames = 40, held = 1 },
    }) do
      local target, key, goal, easing = table.unpack(case)
      tela.tween(target, { [key] = goal }, { duration = 1000, easing = easing })
      game:step(case.frames)
      assert.equal(case.held, target[key])
      game:step(60)
      assert.equal(goal, target[key])
    end
  end)

  it("overshoots as far as the field goes", function()
    local camera = tela.createCamera({ width = 9, height = 9, zoom = 4 })
    tela.tween(camera, { zoom = 0.25 }, { duration = 1000, easing = "outBack" })
    game:step(35)
    assert.near(4 - 3.75 * tela.easings.outBack(27 / 60), camera.zoom, 1e-6)
    game:step(25)
    assert.equal(0.25, camera.zoom)
  end)

  it("names its own line for a wrong goal, or a field that has been cleared", function()
    for source, message in pairs({
      ["\ntela.tween(e, { radius = -1 }, { easing = 'outBack' })"] = "entity.radius must be",
      ["\ntela.tween(e, { hp = 0 }, { delay = 50 })\ne.hp = nil"] = "hp must still be a number",
    }) do
      local result = shell.play(
        "local e = tela.createWorld({ width = 9, height = 9 }):spawn({ radius = 5, hp = 1 })"
          .. source
      )
      assert.matches("main.lua:2: %a+Error: [^\n]*" .. message, result.err)
    end
  end)

  it("stops looping when its entity is destroyed, but otherwise runs to its end", function()
    local coin, completed = tela.createWorld({ width = 9, height = 9 }):spawn({}), nil
    local bob = tela.tween(coin, { y = 60 }, { duration = 1000, easing = "linear", loop = true })
    tela.tween(coin, { x = 7 }, {
      onComplete = function(target)
        completed = target
      end,
    })
    game:step(5)
    coin:destroy()
    game:step(30)
    assert.near(5, coin.y, 1e-6)
    assert.same({ false, 7, true }, { bob.active, coin.x, completed == coin })
  end)

  it("keeps a headless game alive until it ends", function()
    local result = shell.play(
      "tela.tween({ x = 0 }, { x = 1 }, { duration = 500, onComplete = function() print(tela.now() // 1) end })"
    )
    assert.same({ 0, "500.0\n" }, { result.status, result.out })
  end)

  it("names what is wrong, at the game's line", function()
    assert.matches(
      "tween_spec.lua:%d+: TypeError: tela.tween: the target's z must be a finite number, not nil",
      select(
        2,
        pcall(function()
          tela.tween(box, { z = 1 })
        end)
      )
    )
    assert.error_matches(function()
      tela.tween(box, { x = 1 }, { easing = "outquad" })
    end, "did you mean 'outQuad'")
    assert.error_matches(function()
      tela.tween(box, { x = 1 }, { duraton = 5 })
    end, "did you mean 'duration'")
    assert.error_matches(function()
      tela.tween(box, { x = 1 }).cancel()
    end, "with a colon")
  end)
end)
