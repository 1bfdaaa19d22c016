-- Entities keep their rarer fields and their motions in one shared store, which moves them about.
local support = require("spec.world.support")

local FIELDS = { "ax", "ay", "drag", "angle", "spin", "offsetX", "spriteWidth" }

-- A change that can be made to any entity. Random motions are given nothing to be random with.
local function randomChange()
  local kind, value = math.random(9), math.random(8) / 64
  local field = FIELDS[math.random(#FIELDS)]
  local stopped = ({ "shake", "wave", "orbit", "wander", "chase" })[math.random(6)]
  return function(entity, post)
    if kind <= 3 then
      entity[field] = value
    elseif kind == 4 then
      entity:shake(0):wander({ ease = 0 })
    elseif kind == 5 then
      entity:wave({ x = value * 64, vy = value, rate = value })
    elseif kind == 6 then
      entity:orbit({ around = post, rate = value })
    elseif kind == 7 then
      entity:chase(post, value * 8, value)
    else
      entity:stop(stopped)
    end
  end
end

local function stateOf(entity)
  local state = { entity.x, entity.y }
  for _, field in ipairs(FIELDS) do
    table.insert(state, entity[field])
  end
  return state
end

describe("an entity among others that change", function()
  for seed = 1, 5 do
    it("behaves as it does alone, with seed " .. seed, function()
      math.randomseed(seed)
      local world, twins = support.world(), {}
      local post = world:spawn({ x = 400, y = 300 })
      local function spawnTwins()
        local fields, own = { x = math.random(800), ay = math.random(0, 1) / 8 }, support.world()
        local ownPost = own:spawn({ x = 400, y = 300 })
        return { among = world:spawn(fields), alone = own:spawn(fields), own = own, post = ownPost }
      end
      for i = 1, 40 do
        twins[i] = spawnTwins()
      end
      for _ = 1, 150 do
        for _ = 1, 20 do
          local pair, change = twins[math.random(#twins)], randomChange()
          change(pair.among, post)
          change(pair.alone, pair.post)
        end
        world:step()
        for _, pair in ipairs(twins) do
          pair.own:step()
        end
        local leaving = math.random(#twins)
        twins[leaving].among:destroy()
        assert.same(stateOf(twins[leaving].alone), stateOf(twins[leaving].among))
        twins[leaving] = spawnTwins()
      end
    end)
  end

  it("coasts and keeps its other motions once what it follows has gone", function()
    local world = support.world()
    local post = world:spawn({ x = 100 })
    local plain = world:spawn({}):chase(post, 2)
    local waving = world:spawn({}):chase(post, 2):wave({ vy = 1, rate = 0, phase = math.pi / 2 })
    local moon = world:spawn({}):orbit({ around = post, radius = 5, phase = 0, rate = math.pi / 4 })
    world:step()
    post:destroy()
    support.run(world, 3)
    assert.same({ 8, 0, 8, 4, 95 }, { plain.x, plain.y, waving.x, waving.y, moon.x })
  end)

  it("separates again after its whole group had stopped", function()
    local world = support.world()
    local entity = world:spawn({ radius = 5 }):separate():separate(0)
    world:spawn({ x = 6, radius = 5 })
    world:step()
    assert.equal(0, entity.x)
    entity:separate(1)
    world:step()
    assert.equal(-2, entity.x)
  end)

  it("takes the size of its tiles, and keeps its offset", function()
    local map = require("tela").createTileMap({ rows = { "11" }, tileWidth = 8 })
    for _, fields in ipairs({ {}, { scale = 3 }, { spriteHeight = 5, offsetX = 2 } }) do
      local entity = support.world():spawn(fields)
      entity.tiles = map
      assert.same(
        { 16, 8, fields.offsetX or 0 },
        { entity.spriteWidth, entity.spriteHeight, entity.offsetX }
      )
    end
  end)

  it("keeps each field as its other parts come and go", function()
    local entity = support.world():spawn({ spriteWidth = 7, offsetX = 6 }):wave({ x = 1 })
    entity.spin, entity.angle = 5, 4
    entity:orbit({ radius = 0, x = 1, y = 2 }):stop("wave")
    entity.drag, entity.ay, entity.ax = 0.3, 2, 0.1
    entity:stop()
    assert.same({ 1, 2, 0.1, 2, 0.3, 4, 5, 6, 7 }, stateOf(entity))
  end)
end)
