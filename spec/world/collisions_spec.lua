local support = require("spec.world.support")
local tela = require("tela")

describe("collisions", function()
  local world, heard
  local function hear(a, b, contact)
    table.insert(heard, { a, b, contact })
  end
  before_each(function()
    world, heard = support.world(), {}
  end)

  it("count shapes that only touch, once, before any step", function()
    world:spawn({ group = "a", x = 0, y = 0, radius = 25 })
    world:spawn({ group = "a", x = 15, y = 20 })
    world:spawn({ group = "a", left = -35, top = -5, width = 10, height = 10 })
    world:spawn({ group = "a", left = 18, top = -28, width = 10, height = 10 })
    assert.equal(2, world:countCollisions("a", "a"))
    assert.equal(0, world:countCollisions("a", "nobody"))
  end)

  it("are heard at first touch, or in every step", function()
    local a = world:spawn({ group = "a", x = -13, radius = 5, vx = 4 })
    local b = world:spawn({ group = "b", radius = 5 })
    local steps = 0
    world:onCollision("a", "b", hear)
    world:whileTouching("a", "b", function()
      steps = steps + 1
    end)
    support.run(world, 10)
    local contact = { x = -5, y = 0, normalX = -1, normalY = 0, depth = 1, time = 0.75 }
    assert.same({ { a, b, contact } }, heard)
    assert.equal(5, steps)
    a.vx = -4
    support.run(world, 10)
    assert.equal(2, #heard)
  end)

  it("stop at once when the handler is removed", function()
    for _ = 1, 3 do
      world:spawn({ group = "a", radius = 1 })
    end
    local id
    id = world:whileTouching("a", "a", function(...)
      hear(...)
      world:removeHandler(id)
    end)
    support.run(world, 2)
    assert.equal(1, #heard)
  end)

  it("reach just the handlers that are left, as others are removed in any order", function()
    world:spawn({ radius = 9 })
    world:spawn({ radius = 9 })
    local ids, left = {}, {}
    for i = 1, 20 do
      left[i] = i
      ids[i] = world:whileTouching("default", "default", function()
        table.insert(heard, i)
      end)
    end
    math.randomseed(1)
    while #left > 0 do
      local id = ids[table.remove(left, math.random(#left))]
      world:removeHandler(id)
      world:removeHandler(id)
      heard = {}
      world:step()
      assert.same(left, heard)
    end
  end)

  it("keep their entities when a callback destroys and spawns many", function()
    local expected, watched = {}, setmetatable({}, { __mode = "v" })
    for i = 1, 10 do
      for _ = 1, 20 do
        table.insert(watched, world:spawn({ group = "dust" }))
      end
      expected[i] = { world:spawn({ x = 100 * i }), world:spawn({ x = 100 * i }) }
    end
    world:onCollision("default", "default", function(a, b)
      hear(a, b)
      world:clear("dust")
      world:burst({ group = "dust", count = 300 })
    end)
    world:step()
    assert.equal(10, #heard)
    for i, pair in ipairs(expected) do
      assert.equal(pair[1], heard[i][1])
      assert.equal(pair[2], heard[i][2])
    end
    assert.equal(320, #world:list())
    collectgarbage()
    assert.is_nil(next(watched))
  end)

  it("come by handler and spawn order when their times are equal", function()
    local order = {}
    for _, name in ipairs({ "a1", "b1", "a2", "b2" }) do
      world:spawn({ group = name:sub(1, 1), name = name, x = -#world:list(), radius = 9 })
    end
    for _, groups in ipairs({ { "b", "a" }, { "a", "a" } }) do
      world:onCollision(groups[1], groups[2], function(a, b)
        table.insert(order, a.name .. b.name)
      end)
    end
    world:step()
    assert.same({ "b1a1", "b1a2", "b2a1", "b2a2", "a1a2" }, order)
  end)

  it("call once for two bullets on an enemy that the callback destroys", function()
    local enemy = world:spawn({ group = "enemy", radius = 9 })
    world:spawn({ group = "bullet" })
    world:spawn({ group = "bullet" })
    world:onCollision("bullet", "enemy", function(bullet, hit)
      hear(bullet, hit)
      bullet:destroy()
      hit:destroy()
      for _ = 1, 1000 do
        world:spawn({ group = "enemy", x = 500 })
      end
    end)
    world:step()
    enemy:destroy()
    assert.same({ 1, 1, 1000 }, { #heard, world:count("bullet"), world:count("enemy") })
  end)

  it("let a fast bullet hit the nearest thing, even on its way out of the world", function()
    world:spawn({ group = "enemy", x = 700, y = 9, radius = 3 })
    local wall = world:spawn({ group = "wall", x = 600, y = 9, width = 1, height = 9 })
    world:spawn({ group = "bullet", y = 9, vx = 5000, edges = "destroy" })
    for _, group in ipairs({ "enemy", "wall" }) do
      world:onCollision("bullet", group, function(bullet, other)
        table.insert(heard, other)
        bullet:destroy()
      end)
    end
    world:step()
    assert.same({ wall }, heard)
  end)

  it("go on after a callback has raised", function()
    local leaver = world:spawn({ radius = 1, x = 0.5, vx = -2, edges = "destroy" })
    world:spawn({ radius = 1 })
    world:onCollision("default", "default", function()
      error("oops")
    end)
    assert.error_matches(function()
      world:step()
    end, "oops")
    world:step()
    assert.is_false(leaver.alive)
  end)

  it("are refused past the limit", function()
    world:burst({ count = 3000, speed = 0 })
    world:onCollision("particle", "particle", hear)
    assert.error_matches(function()
      world:step()
    end, "too many entities overlap")
  end)

  it("are tested with no world", function()
    local box = { left = 0, top = 0, width = 10, height = 10 }
    assert.equal(0, tela.overlap({ x = 13, y = 14, radius = 5 }, box).depth)
    assert.is_nil(tela.overlap({ x = 14, y = 14, radius = 5 }, box))
    assert.error_matches(function()
      tela.overlap(box, { x = 1 })
    end, "y or top")
  end)

  it("leave the asking entity out of a query", function()
    local a, b = world:spawn({ radius = 5 }), world:spawn({ x = 8, radius = 5 })
    assert.same({ b }, world:query(a))
    assert.same({ b, 8 }, { world:nearest(a) })
    assert.equal(b, (world:sweep(a, 1, 0)))
  end)
end)
