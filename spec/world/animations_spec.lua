local support = require("spec.world.support")
local tela = require("tela")

describe("an animation of one picture", function()
  it("counts its steps, whatever else the entity does", function()
    local world, sheet = support.world(), tela.createSpriteSheet(tela.createCanvas(8, 1), {})
    local still, falling = world:spawn({ sprite = sheet }), world:spawn({ sprite = sheet, ay = 1 })
    support.run(world, 3)
    assert.same({ 3, 3 }, { still.animationTime, falling.animationTime })
  end)
end)

describe("an entity that changes its sheet", function()
  local function sheet(animations)
    return tela.createSpriteSheet(tela.createCanvas(8, 1), { columns = 8, animations = animations })
  end
  local small, large, e
  before_each(function()
    small = sheet({ idle = { count = 1 }, run = { first = 2 } })
    large = sheet({ fly = { first = 3 }, run = { first = 5 }, swim = { first = 7 } })
    e = support.world():spawn({ sprite = small, animation = "idle" })
  end)

  it("starts the animation of the same name, so one statement can set both", function()
    e.sprite, e.animation = large, "run"
    assert.same({ "run", 5 }, { e.animation, e.cell })
    e.animationTime = 7
    e.sprite = small
    assert.same({ "run", 2, 0 }, { e.animation, e.cell, e.animationTime })
  end)

  it("plays the whole sheet if that has no such name", function()
    e.sprite = large
    assert.is_nil(e.animation)
    assert.equal(1, e.cell)
  end)

  it("is told to take the sheet first, for a name that only the new one has", function()
    for _, entity in ipairs({ e, support.world():spawn({}) }) do
      assert.error_matches(function()
        entity.animation = "swim"
      end, "assign a new sprite first")
    end
  end)
end)
