-- What a game gives is used, refused or warned of, and an entity can be looked at.
local shell = require("spec.support.shell")
local support = require("spec.world.support")
local tela = require("tela")

describe("a world", function()
  local world
  before_each(function()
    world = support.world()
  end)

  local function refuses(message, method, ...)
    local arguments = { ... }
    assert.error_matches(function()
      method(table.unpack(arguments))
    end, message)
  end

  it("refuses a shape whose size may be misspelt or is ambiguous", function()
    refuses("did you mean 'radius'", world.query, world, { x = 1, y = 1, raduis = 5 })
    refuses("heigth", world.sweep, world, { x = 1, y = 1, width = 5, heigth = 5 }, 1, 1)
    refuses("range", world.nearest, world, { x = 1, y = 1, range = 5 })
    refuses('"r"', tela.overlap, { x = 1, y = 1 }, { x = 1, y = 1, r = 5 })
    refuses("not both", world.query, world, { x = 1, y = 1, radius = 5, width = 5 })
    refuses("disagree", world.query, world, { x = 1, left = 1, y = 1, radius = 5 })
  end)

  it("takes a game's own sized object, or a contact, as a shape", function()
    local entity = world:spawn({ x = 1, y = 1, radius = 5 })
    local contact = tela.overlap({ x = 1, y = 1, width = 2, height = 2, hp = 3 }, entity)
    assert.same({ entity }, world:query(contact))
  end)

  it("refuses a list in place of named fields", function()
    refuses("is a list: for several, use a loop", world.spawn, world, { { x = 1 }, { x = 2 } })
    refuses("is a list", world.burst, world, { 10, 20 })
    assert.equal("tag", world:spawn({ "tag", x = 1 })[1])
    refuses(
      "the animation 'walk' is a list: write it as { cells =",
      tela.createSpriteSheet,
      tela.createCanvas(4, 1),
      { columns = 4, animations = { walk = { 1, 2, 3 } } }
    )
  end)

  it("refuses fields and options that undo each other", function()
    local image = tela.createCanvas(5000, 1)
    local sheet = tela.createSpriteSheet(image)
    refuses("x or left", world.spawn, world, { x = 1, left = 1 })
    refuses("top or bottom", world.burst, world, { top = 1, bottom = 9 })
    refuses("image or sprite", world.spawn, world, { image = image, sprite = sheet })
    refuses("animation or cell", world.spawn, world, { sprite = sheet, animation = "a", cell = 1 })
    local entity = world:spawn({})
    refuses("not both", entity.orbit, entity, { around = entity, x = 1 })
    refuses("at most 4096 columns", tela.createSpriteSheet, image, { cellWidth = 1 })
  end)

  it("warns of a misspelt field, and of no ordinary one", function()
    local folder <close> = shell.folder({
      ["main.lua"] = [[
        local world = require("tela").createWorld({ width = 1, height = 1 })
        local e = world:spawn({ colour = "red", player = 1, colors = 1, weight = 1, speed = 1 })
        e.flipx, e.hp = true, 3
        world:burst({ sped = 3 })
        print(e.colour, e.hp, e.player)]],
    })
    local result, meant = shell.tela({ folder.path, "--headless" }), {}
    for name in result.err:gmatch("did you mean '(%a+)'") do
      meant[#meant + 1] = name
    end
    assert.same({ "color", "flipX", "speed" }, meant)
    assert.equal("red\t3\t1\n", result.out)
  end)

  it("keeps the callbacks that an error interrupted for the next step", function()
    local heard = {}
    for i = 1, 2 do
      world:spawn({ lifetime = 1, onExpire = error })
      world:spawn({ group = "a", x = 9 * i, radius = 1, id = i })
      world:spawn({ group = "b", x = 9 * i, radius = 1 })
    end
    world:onCollision("a", "b", function(a)
      heard[#heard + 1] = a.id
    end)
    assert.same({ false, false }, { (pcall(world.step, world)), (pcall(world.step, world)) })
    world:step()
    assert.same({ 1, 2 }, heard)
  end)

  it("limits its handlers #soak", function()
    for _ = 1, 1 << 20 do
      world:onCollision("a", "b", print)
    end
    refuses("at most 1048576 handlers", world.onCollision, world, "a", "b", print)
  end)

  it("gives an entity's fields to pairs, and its group and place to print", function()
    local entity, fields = world:spawn({ group = "orc", x = 3, y = 4.5, radius = 2, hp = 7 }), {}
    for key, value in pairs(entity) do
      assert.equal(entity[key], value)
      fields[key] = value
    end
    assert.same(
      { "orc", 3, 2, 7, true },
      { fields.group, fields.x, fields.radius, fields.hp, fields.alive }
    )
    assert.is_nil(fields.destroy)
    assert.equal("Entity: orc at 3, 4.5", tostring(entity))
    entity:destroy()
    assert.equal("Entity: orc at 3, 4.5 (destroyed)", tostring(entity))
  end)
end)
