local games = require("spec.support.games")

describe("explosions", function()
  local game, effects
  before_each(function()
    game = games.load("explosions")
    effects = game.exports.effects
    game:step()
  end)

  it("starts black, 500 x 700, and says how to play", function()
    assert.same({ 500, 700 }, { game.exports.canvas.width, game.exports.canvas.height })
    assert.same({ 0, 0, 0 }, { game:pixel(250, 350) })
    assert.is_true(game:hasText("Click anywhere"))
  end)

  it("centres an explosion on the pointer, at 0.7 of its cell and a random angle", function()
    game:click(120, 300)
    game:tap(400, 500)
    game:step()
    local first, second = table.unpack(effects:list("explosion"))
    assert.same({ 120, 300, 400, 500 }, { first.x, first.y, second.x, second.y })
    assert.near(200 * 0.7, first.spriteWidth, 1e-3)
    assert.near(179 * 0.7, first.spriteHeight, 1e-3)
    assert.not_equal(first.angle, second.angle)
    assert.is_true(game:pixel(120, 300) > 200)
  end)

  it("shows 5 pictures for 10 frames each, with one sound, and leaves nothing", function()
    local empty = game:hash()
    game:click(250, 350)
    game:step()
    local explosion = effects:list("explosion")[1]
    for frame = 1, 49 do
      assert.same({ true, frame // 10 + 1 }, { explosion.alive, explosion.cell })
      game:step()
    end
    assert.not_equal(empty, game:hash())
    game:step()
    assert.equal(empty, game:hash())
    assert.equal(1, game:timesPlayed("impact.wav"))
  end)

  it("never skips the neighbour of one that ends", function()
    for i = 1, 6 do
      game:click(70 * i, 300)
      game:step(1 - i % 2)
    end
    local explosions = effects:list("explosion")
    for _ = 1, 50 do
      game:step()
      for i, explosion in ipairs(explosions) do
        local age = game.frame - (i + 1) // 2
        assert.equal(age < 50, explosion.alive)
        assert.is_true(age >= 50 or explosion.animationTime == age)
      end
    end
    assert.equal(6, game:timesPlayed("impact.wav"))
  end)

  it("explodes by key and gamepad too", function()
    game:press("Space")
    game:pressGamepad("a")
    game:step()
    assert.equal(2, effects:count("explosion"))
  end)

  describe("in the second view", function()
    local box, circle
    before_each(function()
      box, circle = game.exports.box, game.exports.circle
      game:clickText("Try overlaps")
      game:step()
    end)

    local function dragTo(shape, x, y)
      game:drag(shape.x, shape.y, x, y, 1)
      game:step()
    end

    local function isLit(x, y)
      local red, green = game:pixel(x, y)
      return red > 240 and green > 200
    end

    it("lights two boxes while they overlap, with one blip", function()
      dragTo(box, 241, 170)
      assert.is_false(isLit(120, 170))
      dragTo(box, 239, 170)
      game:step(5)
      assert.is_true(isLit(120, 170) and isLit(239, 150))
      assert.is_false(isLit(390, 380))
      assert.equal(1, game:timesPlayed("touch.wav"))
      dragTo(box, 241, 170)
      assert.is_false(isLit(120, 170) or isLit(241, 150))
    end)

    it("lights circles by their distance, not by their boxes", function()
      dragTo(circle, 130 + 70, 380 + 70)
      assert.is_false(isLit(130, 380))
      dragTo(circle, 130 + 69, 380 + 69)
      assert.is_true(isLit(130, 380) and isLit(199, 429))
    end)

    it("does not light a box and a circle", function()
      dragTo(circle, 390, 450)
      assert.is_false(isLit(390, 330))
      assert.equal(0, game:timesPlayed("touch.wav"))
    end)

    it("drags from where a shape was held, until it is let go, and keeps it in reach", function()
      game:drag(box.x + 20, box.y, 280, 600)
      game:pointerMove(50, 50)
      game:step()
      assert.same({ 260, 600 }, { box.x, box.y })
      dragTo(box, -200, 900)
      assert.same({ 0, 700 }, { box.x, box.y })
    end)

    it("moves a shape by keys or a gamepad, and Space or A picks the other", function()
      game:hold("ArrowUp", 10)
      game:press("Space")
      game:setGamepad("leftX", 1)
      game:step(5)
      assert.same({ 160, 520, 360, 560 }, { box.x, box.y, circle.x, circle.y })
      game:setGamepad("leftX", 0)
      game:pressGamepad("a")
      game:hold("KeyW", 80)
      assert.is_true(isLit(120, 170))
      assert.equal(0, game:timesPlayed("impact.wav"))
    end)

    it("makes no explosion until V goes back", function()
      game:click(250, 300)
      game:press("KeyV")
      game:click(250, 300)
      game:step()
      assert.equal(1, game:timesPlayed("impact.wav"))
    end)
  end)

  it("survives random input #soak", function()
    games.soak("explosions")
  end)
end)
