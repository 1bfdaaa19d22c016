local games = require("spec.support.games")

describe("flappy", function()
  local game, state, world

  local function load(options)
    game = games.load("flappy", options)
    state, world = game.exports, game.exports.world
  end
  before_each(function()
    load()
  end)

  local function bird()
    return world:list("bird")[1]
  end

  -- Taps whenever the bird is below the height that `aim` gives, until `isDone`.
  local function fly(aim, isDone)
    game:stepUntil(function()
      if isDone() then
        return true
      elseif bird().y > aim() then
        game:press("Space")
      end
    end)
  end

  local function nextGap()
    for pipe in world:each("pipe") do
      if pipe.top < 0 and pipe.right >= bird().left then
        return pipe.bottom + 75
      end
    end
    return 200
  end

  local function isOver()
    return state.state == "over"
  end

  local function score(points)
    game:press("Enter")
    fly(nextGap, function()
      return state.score == points
    end)
  end

  it("shows a score of 0 after a click", function()
    game:click(170, 200)
    game:step(60)
    assert.is_true(game:hasText("0"))
  end)

  it("waits on a start screen, at 50 frames a second", function()
    game:step(50)
    assert.equal(1000, game.tela.now())
    assert.is_true(game:hasText("Hold to rise"))
    assert.equal(0, world:count("pipe"))
    local sheet = bird().sprite
    assert.same({ 90, 225 }, { bird().x - sheet.cellWidth / 2, bird().y - sheet.cellHeight / 2 })
  end)

  for _, control in ipairs({
    { "the mouse", { "pointerDown", 9, 9 }, { "pointerUp", 9, 9 } },
    { "a finger", { "touchStart", 9, 9 }, { "touchEnd", 9, 9 } },
    { "Space", { "keyDown", "Space" }, { "keyUp", "Space" } },
    { "a gamepad's A", { "setGamepad", "a", 1 }, { "setGamepad", "a", 0 } },
  }) do
    local name, down, up = table.unpack(control)
    it("rises 8 while " .. name .. " is held, and then sinks 3", function()
      local y = bird().y
      game[down[1]](game, table.unpack(down, 2))
      game:step(10)
      assert.same({ y - 80, 2 }, { bird().y, bird().cell })
      game[up[1]](game, table.unpack(up, 2))
      game:step(10)
      assert.same({ y - 50, 1 }, { bird().y, bird().cell })
      assert.equal(1, game:timesPlayed("flap.wav"))
    end)
  end

  it("sends pipes every 2 s at 2 a frame, with a gap of 150, the first 100 long", function()
    local seen, lengths = {}, {}
    game:press("Space")
    fly(function()
      local pipes = world:list("pipe")
      local upper, lower = pipes[#pipes - 1], pipes[#pipes]
      if upper and not seen[upper] then
        assert.same({ 1 + 100 * #lengths, 338 }, { game.frame, upper.left })
        assert.equal(150, lower.top - upper.bottom)
        assert.is_true(upper.top <= 0 and lower.top < 397 and lower.bottom >= 397)
        seen[upper], lengths[#lengths + 1] = true, upper.bottom
      end
      return nextGap()
    end, function()
      return #lengths == 4
    end)
    assert.equal(100, lengths[1])
    assert.is_true(lengths[2] ~= lengths[3] or lengths[3] ~= lengths[4])
    assert.equal(4, world:count("pipe"))
  end)

  it("gives a point as each pair is left behind, in 48 px at (10, 50)", function()
    score(2)
    assert.near(bird().left, world:list("pipe")[1].right, 2)
    assert.equal(2, game:timesPlayed("point.wav"))
    local text = game:findText("2")
    assert.near(10, text.x, 6)
    assert.near(50, text.y + 0.8 * text.height, 4) -- its box reaches below the baseline
    assert.near(48 * 1.17, text.height, 4)
  end)

  it("ends on the ceiling", function()
    game:keyDown("Space")
    game:stepUntil(isOver)
    assert.near(0, bird().top, 0.01)
  end)

  it("ends on the ground", function()
    game:press("Space")
    game:stepUntil(isOver)
    assert.near(453 - 56, bird().bottom, 0.01)
  end)

  it("ends on a pipe, once, with a card", function()
    game:press("Space")
    fly(function()
      return 320
    end, isOver)
    local pipe = world:list("pipe")[2]
    assert.near(bird().right, pipe.left, 2)
    game:step(60)
    assert.near(bird().right, pipe.left, 2)
    assert.is_true(game:hasText("Game over"))
    assert.same({ 0, 1 }, { state.score, game:timesPlayed("hit.wav") })
  end)

  it("restarts after half a second, and keeps the best score", function()
    score(5)
    game:stepUntil(isOver)
    game:step(24)
    game:click(170, 200)
    game:step()
    assert.is_true(isOver() and game:hasText("New best"))
    game:click(170, 200)
    game:step()
    assert.same({ "playing", 0, 2 }, { state.state, state.score, world:count("pipe") })
    game:stepUntil(isOver)

    load({ save = game:save() })
    game:step()
    assert.is_true(game:hasText("Best 5"))
  end)

  it("survives random input #soak", function()
    games.soak("flappy")
  end)
end)
