local tela = require("tela")
local support = require("spec.world.support")

local TILE = 16

local function createMap(rows)
  return tela.createTileMap({ tileWidth = TILE, rows = rows, passable = { 2 } })
end

-- Of squares of `size` tiles, `share` of which are walls.
local function randomMap(columns, rows, share, size)
  local tiles = {}
  for row = 1, rows do
    local line = ""
    for _ = 1, columns do
      line = line .. (math.random() < share and "1" or math.random(2) == 1 and "2" or "0"):rep(size)
    end
    for i = 1, size do
      tiles[(row - 1) * size + i] = line
    end
  end
  return createMap(tiles)
end

local function isOpen(map, column, row)
  return column >= 1
    and row >= 1
    and column <= map.columns
    and row <= map.rows
    and map:get(column, row) ~= 1
end

local function canStep(map, column, row, x, y)
  return isOpen(map, column + x, row + y)
    and isOpen(map, column + x, row)
    and isOpen(map, column, row + y)
end

-- By Bellman-Ford: the length from one tile to each that it reaches, at 100 * row + column.
local function lengthsFrom(map, column, row, diagonals)
  local lengths, changed = {}, { isOpen(map, column, row) and 100 * row + column or nil }
  lengths[changed[1] or false] = 0
  for _, at in ipairs(changed) do
    for i = 0, 8 do
      local x, y = i % 3 - 1, i // 3 - 1
      local to, length = at + 100 * y + x, lengths[at] + math.sqrt(x * x + y * y)
      if
        (diagonals or x * y == 0)
        and canStep(map, at % 100, at // 100, x, y)
        and length < (lengths[to] or math.huge) - 1e-9
      then
        lengths[to], changed[#changed + 1] = length, to
      end
    end
  end
  return lengths
end

describe("map:findPath", function()
  it("gives a shortest path that cuts no corner, or nil, also after tiles change", function()
    math.randomseed(16)
    local found, missing = 0, 0
    for round = 1, 30 do
      local map = randomMap(math.random(24), math.random(24), round % 5 / 10, 1)
      for _ = 1, 3 do
        local column, row, diagonals =
          math.random(map.columns), math.random(map.rows), math.random(3) > 1
        local lengths = lengthsFrom(map, column, row, diagonals)
        for _ = 1, 8 do
          local x, y = math.random(map.columns), math.random(map.rows)
          local path, length = map:findPath(column, row, x, y, { diagonals = diagonals })
          assert.near(lengths[100 * y + x] or -1, length or -1, 1e-9)
          found, missing = found + (path and 1 or 0), missing + (path and 0 or 1)
          for i = 2, path and #path or 0 do
            local across, down = path[i].column - path[i - 1].column, path[i].row - path[i - 1].row
            assert(
              math.max(math.abs(across), math.abs(down)) == 1
                and canStep(map, path[i - 1].column, path[i - 1].row, across, down)
            )
            length = length - math.sqrt(across * across + down * down)
          end
          if path then
            assert.same(
              { { column = column, row = row }, { column = x, row = y } },
              { path[1], path[#path] }
            )
            assert.near(0, length, 1e-9)
          end
        end
        map:set(math.random(map.columns), math.random(map.rows), math.random(0, 1))
      end
    end
    assert.is_true(found > 300 and missing > 100)
  end)

  it("finds a way round a long wall, and none out of a room, on a large map", function()
    local rows = {}
    for row = 1, 400 do
      rows[row] = ("."):rep(300) .. (row < 400 and "1" or ".") .. ("."):rep(300)
    end
    local map = createMap(rows)
    local path, length = map:findPath(300, 1, 302, 1, { diagonals = false })
    assert.same({ 800, { column = 300, row = 1 } }, { length, path[1] })
    map:set(299, 1, 1)
    map:set(300, 2, 1)
    assert.is_nil(map:findPath(300, 1, 302, 1))
    assert.is_nil(map:findPath(302, 1, 300, 1))
  end)

  it("finds none from or to a place outside the map", function()
    local map = createMap({ ".." })
    assert.is_nil(map:findPath(0, 1, 1, 1))
    assert.is_nil(map:findPath(1, 1, 1e300, 1))
    assert.same({ { { column = 2, row = 1 } }, 0 }, { map:findPath(2, 1, 2, 1) })
  end)
end)

describe("chasing round walls", function()
  local function scene(map, isBlocked)
    local world = support.world()
    local walls = world:spawn({ group = "wall", tiles = map, left = -40.5, top = 100 })
    if isBlocked then
      world:block("chaser", "wall")
    end
    local function spawn(column, row, fields)
      fields.x, fields.y = walls.left + (column - 0.5) * TILE, walls.top + (row - 0.5) * TILE
      fields.group = (fields.radius or fields.width) and "chaser" or "target"
      return world:spawn(fields)
    end
    return world, walls, spawn
  end

  local function stepsToCatch(world, chaser, target, most)
    for step = 0, most do
      if math.abs(chaser.x - target.x) + math.abs(chaser.y - target.y) < 0.01 then
        return step
      end
      world:step()
    end
  end

  it(
    "takes about the shortest way at any size, and touches no wall even if none is solid",
    function()
      math.randomseed(16)
      local chased = 0
      for round = 1, 60 do
        local size = round % 3 + 1
        local map = randomMap(10, 8, 0.3, size)
        local function place()
          return math.random(0, 9) * size + 1, math.random(0, 7) * size + 1
        end
        local fromX, fromY = place()
        local toX, toY = place()
        local _, length = map:findPath(fromX, fromY, toX, toY)
        if length then
          local world, walls, spawn = scene(map, round % 2 == 0)
          local middle, side =
            (size - 1) / 2, TILE * (size - math.max(support.between(-0.5, 0.95), 0))
          local shape = round % 4 < 2 and { radius = side / 2 } or { width = side, height = side }
          local chaser, target =
            spawn(fromX + middle, fromY + middle, shape), spawn(toX + middle, toY + middle, {})
          local speed = support.between(1, 5)
          chaser:chase(target, speed, { around = walls })
          for _ = 1, (length + 2 * size) * TILE / speed * 1.5 // 1 do
            world:step()
            local inner = shape.radius and { radius = side / 2 - 0.01 }
              or { width = side - 0.02, height = side - 0.02 }
            inner.x, inner.y = chaser.x, chaser.y
            assert(not tela.overlap(inner, walls), "in a wall in round " .. round)
          end
          assert.equal(0, stepsToCatch(world, chaser, target, 0), "round " .. round)
          chased = chased + 1
        end
      end
      assert.is_true(chased > 15)
    end
  )

  it("leads a polygon whose x, y is at a corner, and to one", function()
    local world, walls = scene(createMap({ "...", "11.", "..." }), true)
    local function spawn(group, row)
      local points = { { 0, 0 }, { TILE - 2, 0 }, { TILE - 2, TILE - 2 }, { 0, TILE - 2 } }
      local x, y = walls.left + 1, walls.top + (row - 1) * TILE + 1
      return world:spawn({ group = group, x = x, y = y, points = points })
    end
    local chaser, target = spawn("chaser", 1), spawn("target", 3)
    chaser:chase(target, 2, { around = walls })
    assert.is_number(stepsToCatch(world, chaser, target, 4 * TILE))
  end)

  it("goes straight across open ground", function()
    local world, walls, spawn =
      scene(createMap({ "1.......", "........", "........", "........", "........" }))
    local chaser, target = spawn(2, 2, { radius = 4 }), spawn(6, 4, {})
    chaser:chase(target, math.sqrt(5), { around = walls })
    world:step()
    assert.near(0, math.abs(chaser.vx - 2) + math.abs(chaser.vy - 1), 1e-9)
  end)

  it("passes by a gap that is too narrow for it", function()
    local world, walls, spawn =
      scene(createMap({ "..1..", ".....", "..1..", "..1..", ".....", "....." }), true)
    local small, large = spawn(1.5, 2, { radius = 7 }), spawn(1.5, 2, { radius = 9 })
    local target = spawn(4.5, 2, {})
    small:chase(target, 2, { around = walls })
    large:chase(target, 2, { around = walls, steer = 0.3 })
    assert.equal(24, stepsToCatch(world, small, target, 99))
    assert.is_true(stepsToCatch(world, large, target, 200) > 30)
  end)

  it("comes to a small target on the right side of the walls beside it", function()
    for _, case in ipairs({
      -- The nearest place that fits it is across a corner from the target.
      { rows = { "......", "......", "..1...", "......" }, size = { 3, 1 }, to = { 3.6, 2.7 } },
      -- Two places cover the target, and the nearer is shut off.
      { rows = { "..1..", ".....", "....1", "....1" }, size = { 2, 2 }, to = { 4.2, 1.8 } },
    }) do
      local world, walls, spawn = scene(createMap(case.rows), true)
      local columns, rows = table.unpack(case.size)
      local chaser =
        spawn(columns / 2 + 0.5, rows / 2 + 0.5, { width = TILE * columns, height = TILE * rows })
      local target = spawn(case.to[1], case.to[2], {})
      chaser:chase(target, 2, { around = walls })
      support.run(world, 100)
      assert.truthy(tela.overlap(chaser, target))
    end
  end)

  it("heads straight through walls that leave no way, if they are not solid", function()
    local world, walls, spawn = scene(createMap({ "..1..", "..1.." }))
    local chaser, target = spawn(1, 1, { radius = 4 }), spawn(5, 1, {})
    chaser:chase(target, 2, { around = walls })
    assert.equal(32, stepsToCatch(world, chaser, target, 99))
  end)

  it("does not swing to and fro before a gap that just fits it", function()
    local rows = { "......", "......", "111.11", "......", "......", "1.1111", "......", "......" }
    local world, walls, spawn = scene(createMap(rows), true)
    local chaser = spawn(1, 1, { width = TILE, height = TILE })
    chaser:chase(spawn(6, 8, {}), 2, { around = walls, steer = 0.1 })
    support.run(world, 200)
    assert.is_true(chaser.top >= walls.top + 6 * TILE)
  end)

  it("follows the target, the tiles and the end of the walls", function()
    local map = createMap({ ".1...", ".1.1.", ".1.1." })
    local world, walls, spawn = scene(map, true)
    local chaser, target = spawn(1, 1, { radius = 6 }), spawn(3, 1, {})
    chaser:chase(target, 2, { around = walls })
    assert.is_nil(stepsToCatch(world, chaser, target, 60))
    assert.near(walls.left + TILE, chaser.right, 1e-3)
    map:set(2, 3, 0)
    assert.truthy(stepsToCatch(world, chaser, target, 60))
    target.x, target.y = target.x + 2 * TILE, target.y + 2 * TILE
    assert.truthy(stepsToCatch(world, chaser, target, 40))
    walls:destroy()
    target.x = target.x - 4 * TILE
    assert.equal(32, stepsToCatch(world, chaser, target, 40))
  end)

  it("leads a jostling crowd through a door, from outside the map too", function()
    local world, walls, spawn = scene(
      createMap({ "....1.....", "....1.....", "..........", "....1.....", "....1....." }),
      true
    )
    local target = spawn(9, 1, {})
    for i = 1, 20 do
      spawn(i % 5 - 1, i // 5 + 1, { radius = 4 }):chase(target, 1.5, { around = walls }):separate()
    end
    support.run(world, 400)
    for chaser in world:each("chaser") do
      assert.is_true(chaser.x > walls.left + 5 * TILE)
    end
  end)

  it("needs walls that have tiles, and a bounded number of targets", function()
    local world, walls, spawn = scene(createMap({ "..." }))
    assert.error_matches(function()
      walls:chase(walls, 1, { around = spawn(1, 1, {}) })
    end, "around must be an entity of the same world that has tiles")
    for _ = 1, 1025 do
      spawn(1, 1, { radius = 1 }):chase(spawn(3, 1, {}), 1, { around = walls })
    end
    assert.error_matches(function()
      world:step()
    end, "at most 1024 targets")
  end)
end)
