local games = require("spec.support.games")

local function started(options)
  local game = games.load("breakout", options)
  local ball = game.exports.world:list("ball")[1]
  game:pointerDown(150, 470)
  return game, game.exports.world, ball
end

local function speedOf(ball)
  return math.sqrt(ball.vx ^ 2 + ball.vy ^ 2)
end

-- Drags the paddle under the lowest ball, or under a pick-up while there is time.
local function follow(game)
  local world = game.exports.world
  local ball = world:nearest({ x = 150, y = 1e5 }, "ball")
  local pickUp = ball and ball.y < 300 and world:list("pickUp")[1]
  if ball then
    game:pointerMove(pickUp and pickUp.x or ball.x + 25 * math.sin(game.frame), 470)
  end
end

-- Steps to the ending, with a call before each frame.
local function playOut(game, each)
  game:stepUntil(function()
    each(game)
    return game.exports.state ~= "playing"
  end, 10000)
end

describe("breakout", function()
  it("lays out the wall, and holds the ball until the first press", function()
    local game = games.load("breakout")
    local world = game.exports.world
    game:step(10)
    assert.is_true(game:hasText("Drag the paddle"))
    assert.equal(16, world:count("brick"))
    for i, brick in ipairs(world:list("brick")) do
      local place = { 35 + (i - 1) % 4 * 60, 35 + (i - 1) // 4 * 30, 50, 20 }
      assert.same(place, { brick.left, brick.top, brick.width, brick.height })
    end
    local ball = world:list("ball")[1]
    assert.same({ 150, 200, 20 }, { ball.x, ball.y, ball.radius })
    local red, _, blue = game:pixel(150, 214)
    assert.is_true(blue > red + 100)
    game:click(150, 470)
    game:step()
    assert.same({ 155, 205, 5, 5 }, { ball.x, ball.y, ball.vx, ball.vy })
  end)

  it("drags the paddle as far as the walls", function()
    local game = games.load("breakout")
    local paddle = game.exports.paddle
    game:drag(150, 470, -50, 470, 3)
    assert.equal(0, paddle.left)
    game:drag(40, 470, 400, 470, 3)
    assert.equal(300, paddle.right)
    game:pointerMove(100, 470)
    game:step()
    assert.equal(300, paddle.right)
    game:hold("ArrowLeft", 2)
    game:setGamepad("leftX", -1)
    game:step()
    assert.equal(300 - 3 * 9, paddle.right)
  end)

  it("is lost by a miss, and restarts after half a second", function()
    local game, world = started()
    game:pointerMove(0, 470)
    game:step()
    playOut(game, function() end)
    assert.is_true(game:hasText("Game over"))
    assert.equal(1, game:timesPlayed("lose.wav"))
    game:press("Space")
    game:step(30)
    assert.equal("lost", game.exports.state)
    game:press("Space")
    game:step()
    assert.equal("playing", game.exports.state)
    assert.same({ 1, 16 }, { world:count("ball"), world:count("brick") })
  end)

  it("is won by an empty wall, has a multi-ball and keeps the best score", function()
    local game, world = started()
    local most = 0
    game:step()
    playOut(game, function()
      follow(game)
      most = math.max(most, world:count("ball"))
    end)
    assert.is_true(game:hasText("You win!"))
    assert.equal(16, game:timesPlayed("brick.wav"))
    assert.is_true(most >= 3 and game:timesPlayed("power-up.wav") > 0)
    local score = game.exports.score
    assert.is_true(score >= 160 and game:hasText("Score " .. score))

    local later = games.load("breakout", { save = game:save() })
    later:step()
    assert.is_true(later:hasText("Best " .. score))
  end)

  it("bounces off a brick's sides and corners, and faster off a red one", function()
    local seen = {}
    for seed = 1, 3 do
      local game, world, ball = started({ seed = seed })
      repeat
        local vx, vy, speed, count = ball.vx, ball.vy, speedOf(ball), world:count("brick")
        local brick, contact = world:sweep(ball, vx, vy, "brick")
        local walls = game:timesPlayed("wall.wav")
        follow(game)
        game:step()
        if
          brick
          and world:count("brick") == count - 1
          and game:timesPlayed("wall.wav") == walls
        then
          local x, y, gain = contact.normalX, contact.normalY, brick.cell == 5 and 1.12 or 1
          local into = vx * x + vy * y
          assert.is_false(brick.alive)
          assert.near(gain * (vx - 2 * into * x), ball.vx, 1e-3)
          assert.near(gain * (vy - 2 * into * y), ball.vy, 1e-3)
          assert.near(gain * speed, speedOf(ball), 1e-6)
          seen[x * y == 0 and "side" or "corner"], seen[gain] = true, true
        end
      until not ball.alive
    end
    assert.same({ side = true, corner = true, [1] = true, [1.12] = true }, seen)
  end)

  for _, speed in ipairs({ 5, 30, 200, 3000 }) do
    it(("neither tunnels nor sticks at a speed of %d"):format(speed), function()
      for seed = 1, 3 do
        local game, world = started({ seed = seed, args = { tostring(speed) } })
        game:step()
        playOut(game, function()
          if game:timesPlayed("paddle.wav") > 0 then -- it starts where the ball comes down
            follow(game)
          end
          for ball in world:each("ball") do
            assert(ball.left > -0.01 and ball.right < 300.01 and ball.top > -0.01)
            assert.same({}, world:query({ x = ball.x, y = ball.y, radius = 19.9 }, "brick"))
          end
        end)
        assert.is_true(game:timesPlayed("paddle.wav") > 0 and game.exports.score > 0)
      end
    end)
  end

  it("does not let the paddle crush the ball into a wall", function()
    for wait = 0, 12 do
      local game, _, ball = started()
      game:pointerMove(0, 470)
      game:step(47 + wait)
      game:drag(0, 470, 300, 470, 1 + wait % 4 * 3)
      for _ = 1, 30 do
        assert(ball.left > -0.01 and ball.right < 300.01)
        game:step()
      end
      assert.is_true(not ball.alive or ball.y < 420)
    end
  end)

  it("survives random input #soak", function()
    games.soak("breakout")
  end)
end)
