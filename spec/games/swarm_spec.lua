local games = require("spec.support.games")

local function started(options)
  local game = games.load("swarm", options)
  game:press("Space")
  game:step()
  return game, game.exports
end

local function distance(a, b)
  return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
end

-- Leans the stick towards the nearest member of a group until the game pauses.
local function seek(game, group)
  local state = game.exports
  game:stepUntil(function()
    local goal = state.world:nearest(state.hero, group)
    local far = goal and math.max(1, distance(goal, state.hero))
    game:setGamepad("leftX", goal and (goal.x - state.hero.x) / far or 0)
    game:setGamepad("leftY", goal and (goal.y - state.hero.y) / far or 0)
    return state.state ~= "playing"
  end)
end

-- Leans the stick away from near enemies and towards loot, and blasts when one is close.
local function dodge(game)
  local world, hero = game.exports.world, game.exports.hero
  local loot, far = world:nearest(hero, "loot", 250)
  local x, y = 0, 0
  if loot and far > 0 then
    x, y = (loot.x - hero.x) / far, (loot.y - hero.y) / far
  end
  for _, enemy in ipairs(world:query({ x = hero.x, y = hero.y, radius = 70 }, "enemy")) do
    local away = math.max(1, distance(enemy, hero))
    local push = (40 / math.max(1, away - enemy.radius - hero.radius)) ^ 2 / away
    x, y = x + (hero.x - enemy.x) * push, y + (hero.y - enemy.y) * push
  end
  local length = math.max(1, math.sqrt(x * x + y * y))
  game:setGamepad("leftX", x / length)
  game:setGamepad("leftY", y / length)
  if world:nearest(hero, "enemy", 45) then
    game:press("Space")
  end
end

describe("swarm", function()
  it("is under 300 lines", function()
    local count = 0
    for _ in io.lines("scripts/swarm/main.lua") do
      count = count + 1
    end
    assert.is_true(count < 300)
  end)

  it("has 20,000 animated enemies that close in and push one another apart", function()
    local game = games.load("swarm")
    local world, hero = game.exports.world, game.exports.hero
    game:step()
    assert.is_true(game:hasText("Last until dawn"))
    local function overlaps()
      local count = 0
      for _, enemy in ipairs(world:query({ x = hero.x, y = hero.y, radius = 800 }, "enemy")) do
        count = count + #world:query({ x = enemy.x, y = enemy.y }, "enemy") - 1
      end
      return count
    end
    local horde, before, heaped = world:list("enemy"), {}, overlaps()
    for i, enemy in ipairs(horde) do
      before[i] = { cell = enemy.cell, distance = distance(enemy, hero) }
    end
    game:press("Enter")
    game:step(40)
    assert.equal(20000, world:count("enemy"))
    local nearer, animated = 0, 0
    for i, enemy in ipairs(horde) do
      nearer = nearer + (distance(enemy, hero) < before[i].distance and 1 or 0)
      animated = animated + (enemy.cell ~= before[i].cell and 1 or 0)
    end
    assert.is_true(animated > 19900) -- the slain come back on any picture
    assert.is_true(nearer > 19000)
    assert.is_true(overlaps() < heaped / 10)
    assert.is_true(game:hasText(world:count() .. " entities") and game:hasText("ms a frame"))
  end)

  it("walks by keys, gamepad or finger, with the camera on the hero", function()
    local game, state = started()
    local hero, hat = state.hero, { game:pixel(639, 344) }
    game:hold("ArrowRight", 10)
    game:hold("KeyW", 5)
    assert.near(24, hero.x, 1e-6)
    assert.near(-12, hero.y, 1e-6)
    game:setGamepad("leftY", 1)
    game:step(5)
    game:setGamepad("leftY", 0)
    assert.near(0, hero.y, 1e-6)
    game:touchStart(1000, 360)
    game:step(20)
    game:touchEnd(1000, 360)
    game:step(2)
    assert.near(72, hero.x, 1e-6)
    assert.equal("idle", hero.animation)
    local later = { game:pixel(639, 344) }
    assert.is_true(hat[3] > hat[1] + 50 and later[3] > later[1] + 50) -- the hat is blue
  end)

  it("blasts only when it has charged", function()
    local game, state = started()
    game:press("Space")
    game:step()
    assert.equal(52, state.world:count("shot"))
    game:pressGamepad("a")
    game:step()
    assert.equal(52, state.world:count("shot"))
  end)

  it("gives a power for gems, is lost with the last heart, and restarts", function()
    local game, state = started()
    seek(game, "loot")
    assert.is_true(game:hasText("Level up!") and game:timesPlayed("pick-up.wav") >= 10)
    assert.is_true(state.kills > 100 and state.world:count("particle") > 0)
    game:press("ArrowRight")
    game:press("Space")
    game:step(30)
    assert.equal("choosing", state.state)
    game:press("Space")
    game:step()
    assert.same({ 0, 1, 0, 0 }, state.powers)
    assert.is_true(game:hasText("Level 2"))

    game:setGamepad("leftY", 0)
    game:setGamepad("leftX", 1) -- straight into the horde
    game:stepUntil(function()
      if state.state == "choosing" then
        game:click(1000, 560)
      end
      return state.state == "lost"
    end)
    assert.is_true(game:hasText("Overrun"))
    assert.equal(0, state.hearts)
    assert.equal(1, game:timesPlayed("game-over.wav"))
    game:step(30)
    game:pressGamepad("a")
    game:step()
    assert.same({ "playing", 5, 1, 0 }, { state.state, state.hearts, state.level, state.kills })
    assert.equal(20000, state.world:count("enemy"))
  end)

  it("is won at dawn, and keeps the best score", function()
    local game, state = started({ args = { "3" } })
    game:step(179)
    assert.is_true(game:hasText("Dawn!") and state.kills > 0)
    local later = games.load("swarm", { save = game:save() })
    later:step()
    assert.is_true(later:hasText(("Best: %d slain"):format(state.kills)))
  end)

  it("can be won over a one-minute night by a player who dodges #soak", function()
    local game, state = started({ args = { "60" } })
    local cards = { 265, 515, 265, 765, 265, 515, 1015 }
    game:stepUntil(function()
      if state.state == "choosing" then
        game:click(cards[(state.level - 1) % #cards + 1], 560)
      elseif game.frame % 2 == 0 then
        dodge(game)
      end
      return state.state == "won" or state.state == "lost"
    end, 5000)
    assert.same({ "won", 60 * 60 }, { state.state, state.time })
  end)

  it("survives random input #soak", function()
    games.soak("swarm")
  end)
end)
