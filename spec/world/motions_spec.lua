local shell = require("spec.support.shell")
local support = require("spec.world.support")

describe("a motion", function()
  local world
  before_each(function()
    world = support.world(500, 1000)
  end)

  it("shakes within its reach, on top of a drift", function()
    local e, least, most = world:spawn({ vx = 2 }):shake(2.5), 0, 0
    for _ = 1, 1000 do
      local before = e.x
      world:step()
      least, most = math.min(least, e.x - before - 2), math.max(most, e.x - before - 2)
    end
    assert.near(-2.45, least, 0.05)
    assert.near(2.45, most, 0.05)
  end)

  it("waves by a speed", function()
    local e, y = world:spawn({}):wave({ vy = 5, rate = 0.2 }), 0
    for step = 0, 99 do
      world:step()
      y = y + 5 * math.sin(step * 0.2)
      assert.near(y, e.y, 1e-9)
    end
  end)

  it("sways about a line", function()
    local e = world:spawn({ x = 70, y = 13, vy = 1 })
    e:wave({ x = 20, rate = math.pi / 100, phase = math.pi * e.y / 100 })
    for _ = 1, 400 do
      assert.near(70 + 20 * math.sin(math.pi * e.y / 100), e.x, 1e-9)
      world:step()
    end
  end)

  it("orbits the world's centre, or an entity", function()
    local planet = world:spawn({}):orbit({ radius = 100, rate = 0.01, phase = 0 })
    local moon = world:spawn({ x = 360, y = 500 }):orbit({ around = planet, rate = 0.1 })
    support.run(world, 100)
    assert.near(250 + 100 * math.cos(1), planet.x, 1e-9)
    assert.near(500 + 100 * math.sin(1), planet.y, 1e-9)
    assert.near(planet.x + 10 * math.cos(10), moon.x, 1e-9)
  end)

  it("eases to a new target inside the world every so often", function()
    local e = world:spawn({ radius = 50 }):wander({ ease = 1 / 70, every = { 5, 7 } })
    local target, since, waits = nil, 0, {}
    for _ = 1, 600 do
      local before = e.x
      world:step()
      local aim = before + 70 * (e.x - before)
      assert.near(250, aim, 200)
      if target and math.abs(aim - target) > 1e-6 then
        waits[since], since = true, 0
      end
      target, since = aim, since + 1
    end
    assert.same({ [5] = true, [6] = true, [7] = true }, waits)
  end)

  it("chases without overshooting, and coasts when the target goes", function()
    local target = world:spawn({ x = 30, y = 40 })
    local near, far = world:spawn({}):chase(target, 20), world:spawn({}):chase(target, 5)
    support.run(world, 4)
    assert.same({ 30, 40 }, { near.x, near.y })
    target:destroy()
    world:step()
    assert.near(15, far.x, 1e-9)
  end)

  it("parts a heap on one spot", function()
    for _ = 1, 200 do
      world:spawn({ radius = 5 }):separate()
    end
    support.run(world, 300)
    for e in world:each() do
      assert.is_true(select(2, world:nearest(e)) > 9)
    end
  end)

  it("keeps a horde from collapsing onto its target", function()
    math.randomseed(1)
    local player = world:spawn({ group = "player" })
    for _ = 1, 2000 do
      local x, y = support.between(-400, 400), support.between(-400, 400)
      world:spawn({ group = "enemy", x = x, y = y, radius = 5 }):chase(player, 2):separate()
    end
    support.run(world, 400)
    -- Circles that only touch would put 91 there.
    assert.near(110, #world:query({ x = 0, y = 0, radius = 45 }, "enemy"), 40)
  end)

  it("is replaced by its own kind, and can be stopped", function()
    local e = world:spawn({}):wave({ vx = 9 }):wave({ vx = 1, rate = 0, phase = math.pi / 2 })
    e:shake(5):stop("shake")
    world:step()
    e:stop()
    world:step()
    assert.same({ 1, 0 }, { e.x, e.y })
  end)

  it("names what is wrong", function()
    local e = world:spawn({})
    for message, call in pairs({
      reach = { e.shake, -1 },
      rate = { e.wave, { rate = 0 / 0 } },
      ["did you mean 'radius'"] = { e.orbit, { raduis = 3 } },
      every = { e.wander, { every = { 9, 3 } } },
      ["same world"] = { e.chase, support.world():spawn({}), 1 },
    }) do
      assert.error_matches(function()
        call[1](e, call[2], call[3])
      end, message)
    end
  end)

  it("follows the seed, at every vector width", function()
    local function play(seed, width)
      local result = shell.play(
        [[
        local world = tela.createWorld({ width = 300, height = 300 })
        world:burst({ count = 900, x = { 0, 300 }, y = { 0, 300 }, radius = { 1, 12 }, lifetime = 99 })
        for e in world:each() do e:shake(1):separate() end
        local digest = 0
        world:onCollision("particle", "particle", function(a, b) digest = (digest * 3 + a.x - b.y) % 1e6 end)
        for _ = 1, 10 do world:step() end
        print(("%a"):format(digest), world:countCollisions("particle", "particle"))]],
        { "--seed", seed },
        { env = { TELA_SIMD = width } }
      )
      assert.equal("", result.err)
      return result.out
    end
    local widest = play("1", "avx512")
    assert.equal(widest, play("1", "avx2"))
    assert.equal(widest, play("1", "baseline"))
    assert.not_equal(widest, play("2", "avx512"))
  end)
end)
