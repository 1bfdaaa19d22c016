-- Random worlds, against brute force.
local support = require("spec.world.support")
local tela = require("tela")

-- Returns the world, and a plain table for each living entity.
local function scatter(seed, count, speed)
  math.randomseed(seed)
  local world, shapes = support.world(), {}
  for id = 1, count do
    local shape = support.shape()
    shape.id, shape.group = id, math.random(3) == 1 and "a" or "b"
    shape.vx, shape.vy = support.between(-speed, speed), support.between(-speed, speed)
    local entity = world:spawn(shape)
    if math.random(10) == 1 then
      entity:destroy()
    else
      table.insert(shapes, shape)
    end
  end
  return world, shapes
end

local function eachPair(shapes, first, second, visit)
  for _, a in ipairs(shapes) do
    for _, b in ipairs(a.group == first and shapes or {}) do
      if b.group == second and (first ~= second or a.id < b.id) then
        visit(a, b)
      end
    end
  end
end

local GROUPS = { { "a", "b" }, { "b", "a" }, { "b", "b" } }

describe("a random world", function()
  it("counts the pairs", function()
    for seed, count in ipairs({ 1, 2, 3, 9, 40, 300, 700 }) do
      local world, shapes = scatter(seed, count, 0)
      for _, groups in ipairs(GROUPS) do
        local expected = 0
        eachPair(shapes, groups[1], groups[2], function(a, b)
          expected = expected + (support.gap(a, b) <= 0 and 1 or 0)
        end)
        assert.equal(expected, world:countCollisions(groups[1], groups[2]))
      end
    end
  end)

  it("counts circles that barely touch or barely miss, however far out", function()
    for seed, far in ipairs({ 0, 1e3, 1e5, 1e8 }) do
      math.randomseed(seed)
      local world, circles, expected = support.world(), {}, 0
      for i = 1, 500 do
        local circle, last = support.shape(), circles[i - 1]
        circle.radius, circle.width, circle.height = circle.radius or circle.width, nil, nil
        circle.x = circle.x + far
        if i % 2 == 0 then
          local angle, slack =
            support.between(0, 7), support.between(-1, 1) * 10 ^ math.random(-7, 0)
          local distance = last.radius + circle.radius + slack
          circle.x, circle.y =
            last.x + distance * math.cos(angle), last.y + distance * math.sin(angle)
        end
        for _, other in ipairs(circles) do
          expected = expected + (support.gap(circle, other) <= 0 and 1 or 0)
        end
        circles[i] = circle
        world:spawn(circle)
      end
      assert.equal(expected, world:countCollisions("default", "default"))
    end
  end)

  it("reports each pair whose paths meet, in order of time", function()
    for seed, groups in ipairs(GROUPS) do
      local world, shapes = scatter(seed, 450, 80)
      local expected, heard, last = {}, 0, 0
      eachPair(shapes, groups[1], groups[2], function(a, b)
        local time = support.meeting(a, b, a.vx - b.vx, a.vy - b.vy)
        expected[a.id .. " " .. b.id], heard = time, heard - (time and 1 or 0)
      end)
      assert.is_true(heard < -40)
      world:onCollision(groups[1], groups[2], function(a, b, contact)
        assert.near(expected[a.id .. " " .. b.id], contact.time, 1e-6)
        assert.is_true(contact.time >= last - 1e-6)
        heard, last = heard + 1, contact.time
      end)
      world:step()
      assert.equal(0, heard)
    end
  end)

  it("answers queries, also right after a move", function()
    local world, shapes = scatter(4, 400, 0)
    local entities = world:list()
    for round = 1, 150 do
      if round % 20 == 0 then
        shapes[round].x, entities[round].x = 400, 400
      end
      local probe, group = support.shape(), round % 2 == 0 and "b" or nil
      local touching, nearest, least = {}, nil, math.huge
      for i, shape in ipairs(shapes) do
        if not group or shape.group == group then
          table.insert(touching, support.gap(probe, shape) <= 0 and entities[i] or nil)
          local distance = (shape.x - probe.x) ^ 2 + (shape.y - probe.y) ^ 2
          if distance < least then
            nearest, least = entities[i], distance
          end
        end
      end
      assert.same(touching, world:query(probe, group))
      assert.same({ nearest, math.sqrt(least) }, { world:nearest(probe, group) })
      assert.is_nil(world:nearest(probe, group, math.sqrt(least) * 0.99))
    end
  end)

  it("finds the nearest from afar, as entities move, come and go", function()
    local world = scatter(9, 600, 0)
    for round = 1, 300 do
      local entities, probe =
        world:list(), { x = support.between(-9e3, 9e3), y = support.between(-9e3, 9e3) }
      local nearest, least = nil, math.huge
      for _, e in ipairs(entities) do
        local distance = (e.x - probe.x) ^ 2 + (e.y - probe.y) ^ 2
        nearest, least = distance < least and e or nearest, math.min(distance, least)
      end
      assert.equal(nearest, (world:nearest(probe)))
      if round % 3 == 0 then
        nearest:destroy()
        world:spawn({
          group = "b",
          x = probe.y,
          y = probe.x,
          points = round > 200 and { { 90, 0 }, { 99, 0 }, { 99, 9 } } or nil,
        })
      else
        nearest.x = support.between(-3e3, 3e3)
      end
    end
  end)

  it("finds each next nearest as they are destroyed, and one that it has passed over", function()
    local world, row = support.world(), {}
    for i = 1, 500 do
      row[i] = world:spawn({ x = 100 * i, y = i % 7 * 10 })
    end
    for i = 1, 499 do
      assert.equal(row[i + 1], (world:nearest(row[i])))
      assert.equal(row[i], (world:nearest({ x = -900, y = 0 })))
      row[i]:destroy()
    end
  end)

  it("finds the first thing on a sweep or a ray", function()
    local world, shapes = scatter(5, 120, 0)
    for round = 1, 150 do
      local probe, dx, dy = support.shape(), support.between(-200, 200), support.between(-200, 200)
      local found, contact
      if round % 2 == 0 then
        probe = { x = probe.x, y = probe.y }
        found, contact = world:raycast(probe.x, probe.y, probe.x + dx, probe.y + dy)
      else
        found, contact = world:sweep(probe, dx, dy)
      end
      local first, least = nil, math.huge
      for _, shape in ipairs(shapes) do
        local time = support.meeting(probe, shape, dx, dy)
        if time and time < least then
          first, least = shape.id, time
        end
      end
      assert.equal(first, found and found.id)
      assert.near(first and least or 0, contact and contact.time or 0, 1e-6)
    end
  end)

  it("sweeps through a tile map as through its boxes", function()
    math.randomseed(8)
    local world, rows = support.world(), {}
    for row = 1, 30 do
      rows[row] = {}
      for column = 1, 40 do
        rows[row][column] = math.random(25) == 1 and 1 or 0
        if rows[row][column] == 1 then
          world:spawn({
            group = "box",
            right = column * 20,
            bottom = row * 15,
            width = 20,
            height = 15,
          })
        end
      end
    end
    local map = tela.createTileMap({ rows = rows, tileWidth = 20, tileHeight = 15 })
    world:spawn({ group = "map", tiles = map, left = 0, top = 0 })
    for round = 1, 1000 do
      local probe, dx = support.shape(), support.between(-900, 900)
      local dy = round % 10 == 0 and 0 or support.between(-900, 900)
      local _, ofBox = world:sweep(probe, dx, dy, "box")
      local _, ofMap = world:sweep(probe, dx, dy, "map")
      assert.near(ofBox and ofBox.time or 2, ofMap and ofMap.time or 2, 1e-9)
    end
  end)

  it("gives contacts that part two shapes exactly", function()
    math.randomseed(6)
    for _ = 1, 2000 do
      local a, b = support.shape(), support.shape()
      b.x, b.y = a.x + support.between(-10, 10), a.y + support.between(-10, 10)
      local contact = tela.overlap(a, b)
      assert.equal(support.gap(a, b) <= 0, contact ~= nil)
      if contact then
        local depth = contact.depth
        assert.near(-support.gap(a, b), depth, 1e-6)
        assert.near(0, support.gap(a, b, contact.normalX * depth, contact.normalY * depth), 1e-6)
        assert.near(0, support.gap({ x = contact.x, y = contact.y }, b), 1e-6)
      end
    end
  end)

  it("keeps bouncing movers out of solids, at their speed", function()
    math.randomseed(7)
    local world, movers, solids = support.world(), {}, {}
    for i = 1, 30 do
      solids[i] = support.shape()
      solids[i].group = "solid"
      if support.gap(solids[i], { x = 400, y = 300, radius = 30 }) > 0 then
        world:spawn(solids[i])
      else
        solids[i] = { x = -1e5, y = 0 }
      end
    end
    for i = 1, 40 do
      local shape = i % 2 == 0 and { radius = i / 4 } or { width = i / 2, height = 7 }
      local speed = 1.2 ^ i
      local e = world:spawn(shape)
      e.group, e.edges, e.x, e.y = "mover", "bounce", 400, 300
      e.vx, e.vy = speed * math.cos(i), speed * math.sin(i)
      movers[i] = { entity = e, shape = shape, speed = speed }
    end
    world:block("mover", "solid", { bounce = 1 })
    for _ = 1, 100 do
      world:step()
      for _, mover in ipairs(movers) do
        local e, least = mover.entity, math.huge
        mover.shape.x, mover.shape.y = e.x, e.y
        for _, solid in ipairs(solids) do
          least = math.min(least, support.gap(mover.shape, solid))
        end
        assert(least > -1e-5 and e.left >= 0 and e.bottom <= 600, "a mover got through")
        assert(math.abs(math.sqrt(e.vx ^ 2 + e.vy ^ 2) - mover.speed) < 1e-6, "a speed changed")
      end
    end
  end)
end)
