local games = require("spec.support.games")

describe("raiden", function()
  local game, state, world, player

  local function start()
    game:press("Enter")
    game:step()
    player = world:list("player")[1]
  end

  before_each(function()
    game = games.load("raiden")
    state, world = game.exports, game.exports.world
    start()
  end)

  local function press(code, times)
    for _ = 1, times do
      game:press(code)
    end
  end

  local function first(group)
    return world:list(group)[1]
  end

  local function follow(enemy)
    if enemy and math.abs(enemy.x - player.x) > 5 then
      game:press(enemy.x < player.x and "ArrowLeft" or "ArrowRight")
    end
  end

  -- Lines up under the lowest enemy, and fires `shots` at once when it is near.
  local function score(points, shots)
    game:stepUntil(function()
      local enemy = first("enemy")
      follow(enemy)
      if enemy and enemy.top > 290 and world:count("bullet") == 0 then
        press("Space", shots or 1)
      end
      return state.score >= points
    end)
  end

  local function die()
    game:stepUntil(function()
      follow(first("enemy"))
      return state.state == "over"
    end)
  end

  -- Checks that an entity shows `count` pictures in turn, for `pace` frames each.
  local function assertPictures(entity, count, pace)
    for _ = 1, count * pace do
      assert.equal(entity.animationTime // pace % count + 1, entity.cell)
      game:step()
    end
  end

  it("waits on a title in Chinese and English", function()
    game = games.load("raiden")
    game:step(5)
    for _, text in ipairs({ "飞机大战", "RAIDEN", "分数 Score 0", "Arrows move" }) do
      assert.is_true(game:hasText(text), text)
    end
    assert.equal(0, game.exports.world:count("enemy"))
  end)

  it("moves the player 10 from y 400 on a key, and again on its repeat", function()
    assert.same({ 160, 400 }, { player.x, player.top })
    game:keyDown("ArrowLeft")
    game:keyRepeat("ArrowLeft")
    game:press("ArrowUp")
    game:step(5)
    assert.same({ 140, 390 }, { player.x, player.top })
  end)

  it("keeps the player on screen", function()
    press("ArrowRight", 30)
    press("ArrowDown", 30)
    game:step()
    assert.same({ 320, 480 }, { player.right, player.bottom })
    press("ArrowLeft", 50)
    press("ArrowUp", 50)
    game:step()
    assert.same({ 0, 0 }, { player.left, player.top })
  end)

  it("can be played with a finger or a gamepad", function()
    game:touchStart(50, 300)
    game:touchMove(80, 280)
    game:touchEnd(80, 280)
    game:step()
    assert.same({ 190, 380, 1 }, { player.x, player.top, world:count("bullet") })
    game:setGamepad("leftX", -1)
    game:pressGamepad("a")
    game:step(10)
    assert.same({ 150, 2 }, { player.x, world:count("bullet") })
  end)

  it("fires from 36 above; the bullet rises 1 and ends above y 100", function()
    press("ArrowLeft", first("enemy").x > 160 and 20 or 0)
    press("ArrowRight", first("enemy").x > 160 and 0 or 20)
    game:press("Space")
    game:step()
    local bullet = first("bullet")
    assert.same({ player.x, 400 - 36 - 1 }, { bullet.x, bullet.top })
    assertPictures(bullet, 4, 10)
    game:step(223)
    assert.same({ 100, true }, { bullet.top, bullet.alive })
    game:step()
    assert.is_false(bullet.alive)
    assert.equal(1, game:timesPlayed("shot.wav"))
  end)

  it("changes the planes' pictures every 3 frames", function()
    assertPictures(player, 6, 3)
    assertPictures(first("enemy"), 2, 3)
  end)

  it("sends an enemy every 3 s, which sways down to y 400", function()
    local enemy = first("enemy")
    local function sway()
      return 20 * math.sin(math.pi * enemy.top / 100)
    end
    local x0, y0 = enemy.left - sway(), enemy.top - 1
    assert.is_true(x0 >= 0 and x0 <= 300 and y0 >= 0 and y0 <= 20)
    press(x0 > 160 and "ArrowLeft" or "ArrowRight", 20)
    for frame = 1, 401 - y0 - 1 do
      assert.equal(y0 + frame, enemy.top)
      assert.near(x0 + sway(), enemy.left, 0.01)
      assert.equal(1 + (frame - 1) // 180, world:count("enemy"))
      game:step()
    end
    assert.same({ 401, false }, { enemy.top, enemy.alive })
  end)

  it("gives 20 points and an explosion for a hit, which uses up one bullet", function()
    score(20, 2)
    assert.same({ 20, 1, 1 }, { state.score, world:count("bullet"), world:count("explosion") })
    local explosion = first("explosion")
    assertPictures(explosion, 6, 10)
    assert.is_false(explosion.alive)
    assert.is_true(game:hasText("分数 Score 20"))
    assert.equal(1, game:timesPlayed("explosion.wav"))
  end)

  it("speeds up after 100 points", function()
    score(100)
    game:press("Space")
    game:step()
    assert.is_true(game:hasText("Level 2"))
    assert.equal(1, game:timesPlayed("level-up.wav"))
    assert.equal(-1.5, first("bullet").vy)
    game:step(180)
    local enemies = world:list("enemy")
    assert.equal(1.5, enemies[#enemies].vy)
  end)

  it("ends on touching an enemy, cannot fire then, restarts and keeps the best score", function()
    score(20)
    die()
    local shots = game:timesPlayed("shot.wav")
    game:step(20)
    game:keyDown("Space")
    game:step(20)
    game:keyRepeat("Space")
    game:step()
    assert.is_true(game:hasText("游戏结束") and game:hasText("New best 20"))
    assert.same({ 0, shots }, { world:count("bullet"), game:timesPlayed("shot.wav") })

    start()
    assert.same({ "playing", 0, 400 }, { state.state, state.score, player.top })
    game = games.load("raiden", { save = game:save() })
    game:step()
    assert.is_true(game:hasText("Best 20"))
  end)

  it("survives random input #soak", function()
    games.soak("raiden")
  end)
end)
