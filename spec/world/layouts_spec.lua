-- Crowds, lines, strays and giants, against brute force. These take the searches' other ways.
local support = require("spec.world.support")

local between = support.between

local function small(x, y)
  if math.random(2) == 1 then
    return { x = x, y = y, radius = between(0, 6) }
  end
  return { x = x, y = y, width = between(0, 12), height = between(0, 12) }
end

local LAYOUTS = {
  ["two crowds far apart"] = function(i)
    return small(i % 2 * 1e6 + between(0, 200), i % 2 * -3e5 + between(0, 200))
  end,
  ["crowds at every scale"] = function(i)
    return small(30 ^ (i % 6) + between(0, 60), between(0, 60))
  end,
  ["two upright lines"] = function(i)
    return small(i % 2 * 1e5, i % 2 * 1e6 + between(0, 900))
  end,
  ["a flat line with wide floors"] = function(i)
    local floor =
      { x = between(0, 4000), y = between(0, 9), width = between(500, 3000), height = 2 }
    return i % 50 == 0 and floor or small(between(0, 4000), 5)
  end,
  ["crowds among giants"] = function(i)
    local giant = { x = between(0, 300), y = 0, width = between(1, 900), height = 3e6 }
    return i % 9 == 0 and giant or small(between(0, 300), i % 2 * 1e6 + between(0, 300))
  end,
  ["heaps"] = function(i)
    return { x = i % 2 * 1e4, y = 0, radius = i % 4 < 2 and 3 or 2000 }
  end,
}

local function build(layout)
  math.randomseed(7)
  local world, shapes = support.world(), {}
  for id = 1, 500 do
    shapes[id] = layout(id)
    shapes[id].id = id
    world:spawn(shapes[id])
  end
  return world, shapes
end

local function near(shapes, reach)
  local shape = shapes[math.random(#shapes)]
  return { x = shape.x + between(-reach, reach), y = shape.y + between(-reach, reach) }
end

for _, name in ipairs({
  "two crowds far apart",
  "crowds at every scale",
  "two upright lines",
  "a flat line with wide floors",
  "crowds among giants",
  "heaps",
}) do
  describe("a world of " .. name, function()
    it("counts the pairs", function()
      local world, shapes = build(LAYOUTS[name])
      local within, across = 0, 0
      for i, a in ipairs(shapes) do
        local probe = i % 10 == 0 and { group = "probe", x = a.x + 3, y = a.y, radius = 9 }
        for k, b in ipairs(shapes) do
          within = within + (k < i and support.gap(a, b) <= 0 and 1 or 0)
          across = across + (probe and support.gap(probe, b) <= 0 and 1 or 0)
        end
        if probe then
          world:spawn(probe)
        end
      end
      assert.equal(within, world:countCollisions("default", "default"))
      assert.equal(across, world:countCollisions("probe", "default"))
    end)

    it("answers queries between moves, spawns and destructions", function()
      local world, shapes = build(LAYOUTS[name])
      local entities = world:list()
      for round = 1, 60 do
        local i, place = math.random(#shapes), near(shapes, 20)
        if round % 3 == 0 then
          shapes[i].x, entities[i].x = place.x, place.x
        elseif round % 3 == 1 then
          place.id = 500 + round
          table.insert(shapes, place)
          table.insert(entities, world:spawn(place))
        else
          table.remove(shapes, i)
          table.remove(entities, i):destroy()
        end
        local from = near(shapes, 10 ^ (round % 6))
        local area = { x = place.x, y = place.y, radius = 25 }
        local dx, dy = 2 * (place.x - from.x), 2 * (place.y - from.y)
        local touching, found, least, first = {}, {}, math.huge, math.huge
        for _, shape in ipairs(shapes) do
          table.insert(touching, support.gap(area, shape) <= 0 and shape.id or nil)
          least = math.min(least, (shape.x - from.x) ^ 2 + (shape.y - from.y) ^ 2)
        end
        for k, entity in ipairs(world:query(area)) do
          found[k] = entity.id
        end
        assert.equal(table.concat(touching, " "), table.concat(found, " "))
        assert.near(math.sqrt(least), select(2, world:nearest(from)), 1e-6)
        if round % 10 == 1 then
          from.radius = 1
          for _, shape in ipairs(shapes) do
            first = math.min(first, support.meeting(from, shape, dx, dy) or math.huge)
          end
          local _, contact = world:sweep(from, dx, dy)
          assert.near(math.min(first, 2), contact and contact.time or 2, 1e-6)
        end
      end
    end)
  end)
end

describe("a long ray", function()
  it("meets the nearest tile, from either end", function()
    local rows = {}
    for row = 1, 200 do
      rows[row] = (row == 40 or row == 150) and ("1"):rep(200) or ""
    end
    local world = support.world()
    local tiles = require("tela").createTileMap({ tileWidth = 1, rows = rows })
    world:spawn({ tiles = tiles, left = 0, top = 0 })
    assert.equal(40, select(2, world:raycast(0.5, 0, 200, 200)).row)
    assert.equal(150, select(2, world:raycast(0.5, 200, 200, 0)).row)
    assert.is_nil(world:raycast(0, 41, 200, 148))
  end)
end)
