local support = require("spec.world.support")
local tela = require("tela")

local between, near, box = support.between, support.near, support.box

-- Each returns what to call before a step.
local DRIVES = {
  velocity = function(lift)
    return function()
      lift.vx, lift.vy = between(-30, 30), between(-30, 30)
    end
  end,
  assignment = function(lift)
    return function()
      lift.x, lift.y = lift.x + between(-20, 20), lift.y + between(-20, 20)
    end
  end,
  motions = function(lift)
    lift:wave({ x = between(0, 90), y = between(0, 90), rate = 0.2 }):shake(2)
    lift:orbit({ x = lift.x - 50, y = lift.y, rate = between(-0.3, 0.3) })
    return function() end
  end,
  ["its parent"] = function(lift, world)
    local wheel = world:spawn({ x = lift.x - 60, y = lift.y, spin = between(-0.1, 0.1) })
    lift:attach(wheel)
    return function()
      lift.angle, wheel.y = 0, wheel.y + between(-3, 3)
    end
  end,
}

local function spawnLift(world, kind)
  local fields = ({
    { width = 96, height = 8 },
    { tiles = tela.createTileMap({ tileWidth = 8, rows = { ("1"):rep(12) } }) },
    { points = { { 0, 0 }, { 96, 0 }, { 96, 9 }, { 48, 3 }, { 0, 9 } } },
  })[kind]
  fields.group, fields.left, fields.top = "lift", 352, 300
  return world:spawn(fields)
end

describe("a rider", function()
  for name, drive in pairs(DRIVES) do
    it("stays on a lift that is moved by " .. name, function()
      support.eachSeed(24, function(seed)
        local world = support.world()
        local lift = spawnLift(world, seed % (name == "its parent" and 2 or 3) + 1)
        local riders, bottom = {}, 300
        local x = seed % 2 == 0 and 400 or between(370, 430)
        for i = 1, math.random(3) do
          riders[i], bottom =
            support.walker(world, "rider", x, bottom, i > 1 and 1 or nil), bottom - 12
        end
        world:block("rider", "lift", { oneWay = math.random(2) == 1, bounce = seed % 5 // 4 / 2 })
        world:block("rider", "rider")
        local landings = 0
        world:onCollision("rider", "lift", function()
          landings = landings + 1
        end)
        local move, offset = drive(lift, world), x - 352
        for _ = 1, 60 do
          move()
          world:step(support.pick({ 1, 1, 0.25 }))
          for i, rider in ipairs(riders) do
            near(lift.left + offset, rider.x, "x")
            near(lift.top - 12 * (i - 1), rider.bottom, "bottom")
            assert(rider.onGround and rider.vx == 0 and rider.vy == 0, "it is not at rest")
          end
        end
        assert.equal(1, landings)
      end)
    end)
  end

  local world, lift, hero
  before_each(function()
    world = support.world()
    lift, hero = box(world, "lift", 0, 300, 200, 8), support.walker(world, "hero", 100, 300, 1)
    world:block("hero", "lift")
  end)

  it("walks at its own pace, and jumps off", function()
    lift.vx, lift.vy, hero.vx = 3, 2, -1
    support.run(world, 10)
    assert.same({ 120, 320, -1 }, { hero.x, hero.bottom, hero.vx })
    hero.vy = -5.4
    world:step()
    assert.same({ 315, false }, { hero.bottom, hero.onGround })
  end)

  it("is carried, from a seam too, if the game adds its gravity to vy", function()
    for _, isOneWay in ipairs({ false, true }) do
      world = support.world()
      lift, hero = spawnLift(world, 2), support.walker(world, "hero", 400, 300, 2)
      world:block("hero", "lift", { oneWay = isOneWay })
      hero.ay = 0
      lift:wave({ x = 20, y = 20, rate = 0.02 })
      for _ = 1, 300 do
        hero.vy = hero.vy + 0.5
        world:step()
        near(lift.x, hero.x, "x")
        near(lift.top, hero.bottom, "bottom")
        assert.is_true(hero.onGround)
      end
    end
  end)

  it("stays on a pillar that grows and shrinks", function()
    world:block("hero", "lift", { oneWay = true })
    for step = 1, 40 do
      lift.height = lift.height + (step <= 20 and 2 or -2)
      lift.bottom = 308
      world:step()
      assert.same({ lift.top, true }, { hero.bottom, hero.onGround })
    end
  end)

  it("is left behind by a lift that is put far away", function()
    lift.x = lift.x + 65
    world:step()
    assert.equal(100, hero.x)
  end)

  it("is not carried twice when the game moves it with the lift", function()
    for _ = 1, 10 do
      lift.x, hero.x, lift.y, hero.y = lift.x + 3, hero.x + 3, lift.y - 1, hero.y - 1
      world:step()
    end
    assert.same({ 130, 290, true }, { hero.x, hero.bottom, hero.onGround })
  end)

  it("is left on a floor that the lift sinks through, and picked up again", function()
    box(world, "lift", 0, 310, 800, 4)
    lift.vy = 3
    support.run(world, 10)
    assert.equal(310, hero.bottom)
    lift.vy = -3
    support.run(world, 10)
    assert.equal(300, hero.bottom)
  end)

  it("is wiped off by a wall, and keeps no speed from one that pushes it", function()
    box(world, "lift", 110, 0, 10, 299)
    lift.vx = 2
    support.run(world, 10)
    assert.same({ 110, "right" }, { hero.right, hero.onWall })
    lift.vx = 0
    local piston = box(world, "lift", 110, 280, 10, 19)
    piston.vx = -2
    support.run(world, 5)
    piston.vx = 0
    support.run(world, 5)
    assert.equal(100, hero.right)
  end)

  it("stays on a plank that tilts", function()
    support.eachSeed(12, function(seed)
      world = support.world()
      local points = { { -100, 0 }, { 100, 0 }, { 100, 6 }, { -100, 6 } }
      local plank = world:spawn({ group = "plank", x = 400, y = 300, points = points })
      hero = support.walker(world, "hero", between(320, 480), 300)
      world:block("hero", "plank", { oneWay = seed % 2 == 0 })
      local arm = hero.x - 400
      for step = 1, 120 do
        plank.angle = 0.5 * math.sin(step / 15)
        world:step()
        assert(hero.onGround, "it is in the air")
        near(0, support.depth(hero, plank), "depth")
        assert(world:sweep(hero, 0, 0.01, "plank"), "there is a gap")
      end
      near(arm, (hero.x - 400) / math.cos(plank.angle), "its place on the plank", 8)
    end)
  end)

  it("stays inside a shaking cage, with others that jump about", function()
    support.eachSeed(24, function(seed)
      world = support.world()
      local map =
        tela.createTileMap({ tileWidth = 16, rows = { "111111", "1....1", "1....1", "111111" } })
      local cage = world:spawn({ group = "cage", left = 0, top = 0, tiles = map })
      for i = 1, 4 do
        support.walker(world, "hero", 10 + 13 * i, 48)
      end
      world:block("hero", "cage")
      world:block("hero", "hero", { push = seed % 2 == 0 })
      for _ = 1, 150 do
        cage.vx, cage.vy = between(-9, 9), between(-9, 9)
        for e in world:each("hero") do
          e.vx, e.vy = between(-3, 3), math.random(30) == 1 and -4 or e.vy
        end
        world:step()
        for e in world:each("hero") do
          near(0, support.depth(e, cage), "depth")
          near(cage.x, e.x, "x", 32)
          near(cage.y, e.y, "y", 16)
        end
      end
    end)
  end)

  it("stays inside a cage of thin walls that shakes hard, with or without gravity", function()
    support.eachSeed(40, function(seed)
      world = support.world()
      local left, top = box(world, "cage", -2, 0, 2, 32), box(world, "cage", -2, -2, 68, 2)
      box(world, "cage", 64, 0, 2, 32)
      box(world, "cage", -2, 32, 68, 2)
      for i = 1, 5 do
        support.walker(world, "hero", 12.5 * i - 6, 32).ay = seed % 4 == 0 and 0.4 or 0
      end
      world:block("hero", "cage", { bounce = support.pick({ 0, 0.5, 1 }) })
      world:block("hero", "hero")
      for _ = 1, 60 do
        local x, y = between(-20, 20), between(-20, 20)
        for wall in world:each("cage") do
          wall.vx, wall.vy = x, y
        end
        for e in world:each("hero") do
          e.vx, e.vy = between(-3, 3), between(-3, 3)
        end
        world:step()
        for e in world:each("hero") do
          near(left.right + 32, e.x, "x", 32.001 - e.width / 2)
          near(top.bottom + 16, e.y, "y", 16.001 - e.height / 2)
        end
      end
    end)
  end)

  it("is not carried by a cage through a wall that stands still", function()
    for _, speed in ipairs({ 6, 10, 14, 20 }) do
      local room = tela.createWorld({ width = 800, height = 600 })
      for _, x in ipairs({ 90, 210 }) do
        room:spawn({ group = "wall", x = x, y = 120, width = 20, height = 40, vx = speed })
      end
      room:spawn({ group = "wall", x = 109, y = 150, width = 2, height = 300 })
      local pushed = room:spawn({ group = "hero", x = 104, y = 114, width = 8, height = 8 })
      room:spawn({ group = "hero", x = 500, y = 500, width = 8, height = 8 })
      room:block("hero", "wall")
      room:block("hero", "hero")
      room:step()
      assert.near(100, pushed.left, 1e-3)
      assert.is_true(pushed.squeezed)
    end
  end)

  it("stays inside a turning drum, among others", function()
    support.eachSeed(20, function(seed)
      world = support.world()
      local points = {}
      for i, corner in ipairs({
        { -0.02, -1 },
        { -1, -1 },
        { -1, 1 },
        { 1, 1 },
        { 1, -1 },
        { 0.02, -1 },
      }) do
        points[i], points[13 - i] =
          { 40 * corner[1], 40 * corner[2] }, { 28 * corner[1], 28 * corner[2] }
      end
      world:spawn({ group = "drum", points = points, spin = support.pick({ 0.01, 0.05 }) })
      for i = 1, 4 do
        support.walker(world, "hero", 13 * i - 32, 20)
      end
      world:block("hero", "drum")
      world:block("hero", "hero", { push = seed % 2 == 0 })
      for _ = 1, 100 do
        for e in world:each("hero") do
          e.vx = between(-3, 3)
          assert(e.x ^ 2 + e.y ^ 2 < 40 ^ 2, "it is outside")
        end
        world:step()
      end
    end)
  end)

  it("leaves a wall on the near side, even if a peer is in the way", function()
    for _, case in ipairs({
      { wall = 1, depth = 1.5e-6, height = 40 },
      { wall = 8, depth = 1, height = 12 },
    }) do
      world = support.world()
      box(world, "wall", -case.wall, -100, case.wall, 200)
      local first = box(world, "crate", -case.depth, 0, 10, case.height)
      local second = box(world, "crate", first.right, 0, 10, case.height)
      world:block("crate", "wall")
      world:block("crate", "crate")
      support.run(world, 3)
      near(0, first.left, "the first")
      near(10, second.left, "the second")
    end
  end)

  it("rides what is attached to a mover, which that does not block", function()
    local tray = box(world, "lift", 80, 280, 40, 8):attach(hero)
    local cup = support.walker(world, "cup", 100, 280)
    world:block("cup", "lift")
    hero.vx, lift.vy = 2, 3
    support.run(world, 10)
    assert.same({ 120, 120, 310, 310 }, { hero.x, cup.x, tray.top, cup.bottom })
  end)
end)

describe("a mover that is squeezed", function()
  local function spawnFloor(world, kind)
    if kind == 1 then
      box(world, "solid", 0, 160, 320, support.pick({ 1, 16 }))
    elseif kind == 2 then
      local map = tela.createTileMap({ rows = { ("1"):rep(20) }, tileWidth = 16 })
      world:spawn({ group = "solid", left = 0, top = 160, tiles = map })
    else
      local points = { { 0, 0 }, { 320, 0 }, { 320, 9 }, { 100, 2 }, { 0, 9 } }
      world:spawn({ group = "solid", y = 160, points = points })
    end
  end

  it("stays on its floor under a press", function()
    support.eachSeed(60, function(seed)
      local world, pile = support.world(), {}
      spawnFloor(world, seed % 3 + 1)
      local press =
        box(world, support.pick({ "solid", "press" }), 50, 60, 100, support.pick({ 4, 40 }))
      for i = 1, math.random(3) do
        pile[i] = support.walker(world, "hero", 100, 172 - 12 * i, i > 1 and 1 or nil)
      end
      for _, solids in ipairs(support.shuffled({ "solid", "press", "hero" })) do
        world:block("hero", solids)
      end
      local speed, end_, wasSqueezed = 2 ^ between(-1, 3), between(152, 158), false
      local isAssigned = math.random(2) == 1
      while speed > 0 or press.top > 60 do
        speed = press.bottom >= end_ and -math.abs(speed) or speed
        press.vy, press.y = isAssigned and 0 or speed, press.y + (isAssigned and speed or 0)
        world:step()
        for i, e in ipairs(pile) do
          near(172 - 12 * i, i == 1 and e.bottom or math.max(e.bottom, 172 - 12 * i), "bottom")
          wasSqueezed = wasSqueezed or e.squeezed
        end
      end
      near(100, pile[1].x, "x")
      assert.same({ true, false }, { wasSqueezed, pile[1].squeezed })
    end)
  end)

  it("stays under a ceiling, and on the lift that took it there", function()
    support.eachSeed(30, function(seed)
      local world = support.world()
      spawnFloor(world, seed % 2 + 1)
      local lift, hero =
        box(world, "lift", 50, 250, 100, 8), support.walker(world, "hero", 100, 250)
      world:block("hero", "solid")
      world:block("hero", "lift", { oneWay = math.random(2) == 1 })
      lift.vy = -between(0.5, 4)
      while lift.top <= 250 do
        lift.vy = (hero.top > lift.top - 5) and math.abs(lift.vy) or lift.vy
        world:step()
        assert(
          hero.top >= 161 - 1e-6 and #world:query({ x = 100, y = hero.top + 0.01 }, "solid") == 0
        )
      end
      near(lift.top, hero.bottom, "bottom")
    end)
  end)

  it("stays this side of a wall, with the row that a piston drives it into", function()
    support.eachSeed(20, function()
      local world, row = support.world(), {}
      spawnFloor(world, math.random(3))
      box(world, "solid", 200, 0, 1, 160)
      local piston = box(world, "solid", 0, 100, 50, 60)
      for i = 1, math.random(5) do
        row[i] = support.walker(world, "crate", 50 + 20 * i, 160, 1)
      end
      world:block("crate", "solid")
      world:block("crate", "crate")
      piston.vx = between(0.5, 6)
      while piston.right < 203 - 10 * #row do
        world:step()
      end
      for i, crate in ipairs(row) do
        near(200 - 10 * (#row - i), crate.right, "right")
        assert.same({ 160, i == 1 }, { crate.bottom, crate.squeezed })
      end
    end)
  end)

  it("comes out at rest if it bounces", function()
    support.eachSeed(10, function(seed)
      local world = support.world()
      spawnFloor(world, seed % 3 + 1)
      local press, ball =
        box(world, "solid", 50, 60, 100, 40), support.walker(world, "ball", 100, 140)
      world:block("ball", "solid", { bounce = 1 })
      press.vy = between(1, 4)
      for _ = 1, 120 do
        press.vy = press.bottom > 155 and -3 or press.vy
        world:step()
        assert(ball.bottom <= 160 and ball.bottom > press.bottom, "it has got out")
      end
      assert.same({ 160, 0 }, { ball.bottom, ball.vy })
    end)
  end)

  it("leaves a solid that it starts in by a short way, and never through another", function()
    support.eachSeed(60, function(seed)
      local world = support.world()
      spawnFloor(world, seed % 3 + 1)
      box(world, "solid", 200, 0, 30, 160)
      local hero = support.walker(world, "hero", between(190, 198), 160 + between(0, 0.9))
      world:block("hero", "solid")
      support.run(world, 6)
      near(160, hero.bottom, "bottom")
      assert(hero.right <= 200 + 1e-6 and hero.x > 186, "it has gone too far")
    end)
  end)
end)
