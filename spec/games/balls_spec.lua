local games = require("spec.support.games")
local tela = require("tela")

local function started(options)
  local game = games.load("balls", options)
  game:press("Space")
  game:step()
  return game, game.exports.world, game.exports.player
end

-- Heads for the nearest ball, with a key press every fifth frame.
local function eatAll(game)
  local world, player = game.exports.world, game.exports.player
  game:stepUntil(function()
    local ball = world:nearest(player, "ball")
    if ball and game.frame % 5 == 0 then
      local dx, dy = ball.x - player.x, ball.y - player.y
      local across, along = dx < 0 and "Left" or "Right", dy < 0 and "Up" or "Down"
      game:press("Arrow" .. (math.abs(dx) > math.abs(dy) and across or along))
    end
    return not ball
  end)
end

describe("balls", function()
  it("opens on its instructions and fifty moving balls", function()
    local game = games.load("balls")
    local balls = game.exports.world:list("ball")
    assert.equal(50, #balls)
    for _, ball in ipairs(balls) do
      assert.is_true(ball.radius >= 10 and ball.radius <= 20)
      assert.is_true(ball.vx ~= 0 and math.abs(ball.vx) <= 4)
      assert.is_true(ball.vy ~= 0 and math.abs(ball.vy) <= 4)
    end
    game:step(120)
    assert.is_true(game:hasText("Arrow keys"))
    assert.equal(50, game.exports.world:count("ball"))
  end)

  it("follows the window's size, and no ball sticks in an edge", function()
    local game = games.load("balls")
    local world, lowest, highest = game.exports.world, {}, {}
    game:resize(400, 300)
    game:step(2)
    for _ = 1, 200 do
      game:step()
      for ball in world:each("ball") do
        assert(ball.left >= 0 and ball.right <= 400 and ball.top >= 0 and ball.bottom <= 300)
        lowest[ball] = math.min(lowest[ball] or math.huge, ball.x)
        highest[ball] = math.max(highest[ball] or 0, ball.x)
      end
    end
    for ball in world:each("ball") do
      assert.is_true(highest[ball] - lowest[ball] > 90)
    end
  end)

  it("gives two balls that touch one new colour", function()
    local game = games.load("balls")
    local world, meetings = game.exports.world, 0
    for _ = 1, 200 do
      local apart = {}
      for ball in world:each("ball") do
        local near = world:query({ x = ball.x, y = ball.y, radius = 60 }, "ball")
        if #near == 2 and not tela.overlap(near[1], near[2]) then
          apart[near] = ball.color
        end
      end
      game:step()
      for pair, color in pairs(apart) do
        if
          tela.overlap(pair[1], pair[2]) and #world:query(pair[1]) + #world:query(pair[2]) == 2
        then
          assert.equal(pair[1].color, pair[2].color)
          meetings = meetings + (pair[1].color ~= color and 1 or 0)
        end
      end
    end
    assert.is_true(meetings > 20)
  end)

  it("moves the player 30, or 100 with Ctrl, and keeps it on screen", function()
    local game, _, player = started()
    game:press("ArrowRight")
    game:pressGamepad("up")
    game:step()
    assert.same({ 510, 270 }, { player.x, player.y })
    game:keyDown("ControlLeft")
    game:keyDown("ArrowLeft")
    game:step()
    assert.equal(410, player.x)
    for _ = 1, 6 do
      game:keyRepeat("ArrowLeft")
    end
    game:step(2)
    assert.equal(0, player.left)
  end)

  it("leaps towards a finger", function()
    local game, _, player = started()
    game:tap(900, 300)
    game:step()
    assert.same({ 580, 300 }, { player.x, player.y })
  end)

  it("leaves trails that dim by a fifth a frame and fade out fully", function()
    local game = started()
    local x, y = 478, 288 -- the player's forehead
    local red = game:pixel(x, y)
    assert.equal(255, red)
    game:tap(0, 300)
    game:step()
    assert.near(204, game:pixel(x, y), 1)
    game:stepUntil(function()
      return math.max(game:pixel(x, y)) == 0
    end, 200)
  end)

  it("grows by 5 a ball, is won with the last, restarts and keeps the best time", function()
    local game, world, player = started()
    eatAll(game)
    assert.equal(15 + 50 * 5, player.radius)
    assert.equal(50, game:timesPlayed("eat.wav"))
    assert.equal(1, game:timesPlayed("win.wav"))
    assert.is_true(game:hasText("You ate them all!"))
    local best = ("Best: %.1f s"):format(game.exports.seconds)

    game:press("Space")
    game:step(30)
    assert.equal("won", game.exports.state)
    game:click(10, 10)
    game:step()
    assert.equal("playing", game.exports.state)
    assert.equal(50, world:count("ball") + (player.radius - 15) / 5)

    local later = games.load("balls", { save = game:save() })
    later:step()
    assert.is_true(later:hasText(best))
  end)

  it("survives random input #soak", function()
    games.soak("balls")
  end)
end)
