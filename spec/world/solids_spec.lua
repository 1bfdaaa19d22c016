local support = require("spec.world.support")
local tela = require("tela")

describe("a solid", function()
  local world, contacts
  before_each(function()
    world, contacts = support.world(), {}
    world:block("mover", "solid")
    world:onCollision("mover", "solid", function(_, _, contact)
      table.insert(contacts, contact)
    end)
  end)

  local function solid(left, top, width, height)
    return world:spawn({ group = "solid", left = left, top = top, width = width, height = height })
  end

  local function level(rows)
    local legend = { ["#"] = 1, ["="] = 2, ["*"] = 3 }
    local map = tela.createTileMap({
      tileWidth = 16,
      rows = rows,
      legend = legend,
      oneWay = { 2 },
      passable = { 3 },
    })
    return world:spawn({ group = "solid", tiles = map, left = 0, top = 0 })
  end

  it("one pixel thick stops a fast ball once, on its near face", function()
    solid(250, 0, 1, 100)
    local ball = world:spawn({ group = "mover", y = 50, radius = 2, vx = 100 })
    support.run(world, 10)
    assert.same({ 250, 0, 1 }, { ball.right, ball.vx, #contacts })
    assert.near(250, contacts[1].x, 1e-9)
    assert.same({ 50, -1, 0 }, { contacts[1].y, contacts[1].normalX, contacts[1].normalY })
  end)

  it("bounces a ball that lands exactly on it before the handler can destroy it", function()
    world:block("mover", "solid", { bounce = 1 })
    world:onCollision("solid", "mover", function(brick, _, contact)
      assert.equal(1, contact.normalY)
      brick:destroy()
    end)
    solid(0, 30, 100, 10)
    local ball = world:spawn({ group = "mover", x = 20, radius = 20, vx = 5, vy = 5 })
    support.run(world, 4)
    assert.same({ 40, 0, -5, 0 }, { ball.x, ball.y, ball.vy, world:count("solid") })
  end)

  it("reflects a ball off its corner", function()
    world:block("mover", "solid", { bounce = 1 })
    solid(100, 100, 50, 50)
    local ball = world:spawn({ group = "mover", x = 97, radius = 5, vy = 125 })
    world:step()
    assert.near(-120, ball.vx, 1e-3)
    assert.near(-35, ball.vy, 1e-3)
  end)

  it("takes its turn with the world's edges, many times in a step", function()
    world:block("mover", "solid", { bounce = 1 })
    solid(100, 0, 1, 600)
    local ball = world:spawn({ group = "mover", x = 50, y = 50, radius = 10, vx = 16005 })
    ball.edges = "bounce"
    world:step()
    assert.same({ 55, 16005 }, { ball.x, ball.vx })
  end)

  for name, build in pairs({
    tiles = function()
      level({ "", ("#"):rep(110) })
    end,
    boxes = function()
      for i = 0, 109 do
        solid(16 * i, 16, 16, 16)
      end
    end,
  }) do
    it("floor of 100 " .. name .. " snags nothing at a seam", function()
      build()
      for _, shape in ipairs({ { width = 16, height = 10 }, { radius = 7.3 }, {} }) do
        for _, speed in ipairs({ 4, 3.7, 16 }) do
          local e = world:spawn(shape)
          e.group, e.left, e.bottom, e.vx, e.ay = "mover", 16, 16, speed, 0.4
          for _ = 1, 1600 // speed do
            world:step()
            assert(e.onGround and not e.onWall and e.vx == speed, "snagged")
          end
          assert.near(16 + 1600 // speed * speed, e.left, 1e-4)
          assert.near(16, e.bottom, 1e-5)
          e:destroy()
        end
      end
    end)
  end

  it("carries what stands on it, and pushes out what it is put on", function()
    local lift = solid(0, 100, 50, 10)
    local rider =
      world:spawn({ group = "mover", x = 25, bottom = 100, width = 8, height = 8, ay = 1 })
    lift.vx, lift.vy = 2, -1
    support.run(world, 10)
    assert.same({ 45, 90, true }, { rider.x, rider.bottom, rider.onGround })
    lift.vx, lift.vy, lift.top = 0, 0, 87
    world:step()
    assert.same({ 45, 87, 1 }, { rider.x, rider.bottom, #contacts })
  end)

  it("can be one-way, and can be unblocked", function()
    world:block("mover", "solid", { oneWay = true })
    solid(0, 100, 50, 10)
    local e = world:spawn({ group = "mover", x = 25, y = 130, radius = 4, vy = -10, ay = 1 })
    support.run(world, 30)
    assert.equal(100, e.bottom)
    world:unblock("mover", "solid")
    world:step()
    assert.same({ 101, false }, { e.bottom, e.onGround })
  end)

  it("level can be played: run, jump, land, slide along a wall", function()
    level({
      "#..........#",
      "#..........#",
      "#...===....#",
      "#..........#",
      "#.*........#",
      "############",
    })
    local hero = world:spawn({ group = "mover", x = 24, y = 60, width = 12, height = 14, ay = 0.5 })
    local function play(steps, run)
      for _ = 1, steps do
        hero.vx = run
        world:step()
      end
    end
    play(28, 2)
    assert.same({ 80, 80, true }, { hero.x, hero.bottom, hero.onGround })
    assert.same({ 1, 6 }, { #contacts, contacts[1].row })

    hero.vy = -8
    play(5, 0)
    assert.is_false(hero.onGround)
    play(30, 0)
    assert.same({ 32, true }, { hero.bottom, hero.onGround })

    hero.vy = -5
    play(20, 5)
    assert.same({ 176, "right", false }, { hero.right, hero.onWall, hero.onGround })
    local y, vy = hero.y, hero.vy
    play(2, 5)
    assert.same({ 176, y + 2 * vy + 1.5 }, { hero.right, hero.y })
    play(20, 5)
    assert.same({ 80, true, "right" }, { hero.bottom, hero.onGround, hero.onWall })
  end)

  it("map answers queries tile by tile, and can be changed", function()
    local ground = level({ "..#", "*.#" })
    local found, contact = world:raycast(0, 20, 100, 20)
    assert.same({ ground, 3, 2, 32 }, { found, contact.column, contact.row, contact.x })
    assert.equal(3, tela.overlap(ground, { x = 40, y = 5 }).column)
    ground.tiles:set(3, 2, 0)
    assert.same({ 0, 3 }, { ground.tiles:get(3, 2), ground.tiles:get(1, 2) })
    assert.same({}, world:query({ x = 40, y = 20 }))
    assert.error_matches(function()
      level({ "#?" })
    end, "not in the legend")
  end)

  it("of tiles has one for each character of a row, or each byte if it is not UTF-8", function()
    local legend = { ["█"] = 1, ["墙"] = 2, ["🌲"] = 3, ["\200"] = 4 }
    local rows = { "█.墙🌲", "\200\2005" }
    local map = tela.createTileMap({ tileWidth = 8, rows = rows, legend = legend })
    assert.equal(4, map.columns)
    assert.same({ 1, 0, 2, 3 }, { map:get(1, 1), map:get(2, 1), map:get(3, 1), map:get(4, 1) })
    assert.same({ 4, 4, 5, 0 }, { map:get(1, 2), map:get(2, 2), map:get(3, 2), map:get(4, 2) })
    assert.error_matches(function()
      level({ "#水" })
    end, "holds '水'")
  end)
end)
