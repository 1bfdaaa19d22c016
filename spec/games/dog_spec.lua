local games = require("spec.support.games")
local tela = require("tela")

local STATES = { "idle", "jump", "fall", "run", "dizzy", "sit", "roll", "bite", "ko", "getHit" }
local PICTURES = { 7, 7, 7, 9, 11, 5, 7, 7, 12, 4 }

describe("dog", function()
  local game, dog
  before_each(function()
    game = games.load("dog")
    dog = game.exports.dog
    game:step()
  end)

  local function choose(state)
    game:clickText("State")
    game:step()
    game:clickText(state)
    game:step()
  end

  it("fills a canvas of 600 x 600 with an idle dog, and says how to play", function()
    assert.same({ 600, 600 }, { game.exports.canvas.width, game.exports.canvas.height })
    assert.same({ 0, 600, "idle" }, { dog.left, dog.right, dog.animation })
    assert.near(575 / 523, dog.width / dog.height, 0.002)
    assert.is_true(dog.top >= 0 and dog.bottom <= 600)
    assert.same({ 12, 10 }, { dog.sprite.columns, dog.sprite.rows })
    assert.is_true(game:hasText("Choose a state"))
  end)

  it("loops each state's row from the drop-down, 5 frames a picture", function()
    for row = #STATES, 1, -1 do
      choose(STATES[row])
      for frame = 1, 5 * PICTURES[row] + 5 do
        assert.equal((row - 1) * 12 + frame // 5 % PICTURES[row] + 1, dog.cell)
        game:step()
      end
    end
  end)

  it("changes what the player sees on every fifth frame, and on no other", function()
    local changes, last = {}, game:hash()
    for _ = 1, 20 do
      game:step()
      changes[#changes + 1] = game:hash() ~= last and game.frame or nil
      last = game:hash()
    end
    assert.same({ 6, 11, 16, 21 }, changes)
  end)

  it("has a picture in just the cells that it plays", function()
    local ctx = tela.createCanvas(8, 8):getContext("2d")
    local image = tela.loadImage("assets/dog/dog.png")
    local sheet = tela.createSpriteSheet(image, { columns = 12, rows = 10 })
    for cell = 0, 119 do
      ctx:clearRect(0, 0, 8, 8)
      sheet:draw(ctx, cell + 1, 0, 0, 8, 8)
      local isDrawn = ctx:getImageData(0, 0, 8, 8):getBytes():find("[^\0]") ~= nil
      assert.equal(cell % 12 < PICTURES[cell // 12 + 1], isDrawn)
    end
  end)

  it("goes round the states by key, finger and gamepad, and the drop-down follows", function()
    game:press("ArrowLeft")
    game:step()
    assert.equal("getHit", dog.animation)
    game:press("ArrowRight")
    game:tap(300, 300)
    game:pressGamepad("right")
    game:step()
    assert.equal("fall", dog.animation)
    assert.is_true(game:hasText("fall"))
  end)

  it("barks as it bites, and whooshes into any other state", function()
    choose("bite")
    assert.same({ 1, 0 }, { game:timesPlayed("bark.wav"), game:timesPlayed("action.wav") })
    choose("roll")
    assert.same({ 1, 1 }, { game:timesPlayed("bark.wav"), game:timesPlayed("action.wav") })
  end)

  it("survives random input #soak", function()
    games.soak("dog")
  end)
end)
