local games = require("spec.support.games")
local tela = require("tela")

local RATES = { 0.2, 0.4, 0.6, 0.8, 1 }

describe("parallax", function()
  local game, slider
  before_each(function()
    game = games.load("parallax")
    slider = game.exports.slider
  end)

  local function setSpeed(speed)
    for _ = 1, math.abs(speed - slider.value) do
      game:press(speed > slider.value and "ArrowRight" or "ArrowLeft")
    end
  end

  -- Compares the canvas with the landscape as it should be after the road has gone so far.
  local function assertScrolled(distance, hidden)
    local ctx = tela.createCanvas(800, 700):getContext("2d")
    for layer, rate in ipairs(RATES) do
      local image = tela.loadImage(("assets/parallax/layer%d.png"):format(layer))
      local left = -(math.floor(distance * rate + 0.5) % 2400)
      ctx.globalAlpha = layer == hidden and 0 or 1
      ctx:drawImage(image, left, 0)
      ctx:drawImage(image, left + 2400, 0)
    end
    local seen = game.exports.canvas:getContext("2d"):getImageData(0, 0, 800, 700)
    local isSame = ctx:getImageData(0, 0, 800, 700):getBytes() == seen:getBytes()
    assert(isSame, ("the picture is wrong at %d, at speed %d"):format(distance, slider.value))
  end

  it("shows five layers of 2400 x 700 on 800 x 700, at speed 5", function()
    game:step(10)
    assert.same({ 800, 700 }, { game.exports.canvas.width, game.exports.canvas.height })
    for copy in game.exports.world:each() do
      assert.same({ 2400, 700 }, { copy.image.width, copy.image.height })
    end
    assertScrolled(50)
    assert.equal("5", game:texts()[2].text)
  end)

  it("has a slider from 0 to 20 that sets the speed and shows it", function()
    local box = slider:getBoundingClientRect()
    game:click(box.right - 2, box.y + 16)
    game:step(3)
    assert.is_true(game:hasText("20"))
    assertScrolled(60)
    game:click(box.left + 2, box.y + 16)
    game:step(3)
    assert.is_true(game:hasText("0"))
    assertScrolled(60)
  end)

  it("keeps the ratios at the slowest speed", function()
    setSpeed(1)
    game:step(50)
    assertScrolled(50)
  end)

  it("has no seam, gap or jump at the wrap, at any speed", function()
    -- From 11,200 every layer's join is on screen, and at 12,000 all five wrap.
    local distance = 11300
    setSpeed(20)
    game:step(distance // 20)
    local function run(speed, frames)
      setSpeed(speed)
      for _ = 1, frames do
        game:step()
        distance = distance + speed
        assertScrolled(distance)
      end
    end
    for speed = 0, 20 do
      run(speed, 3)
    end
    run(13, 10)
    assert.equal(12060, distance)
  end)

  it("stops the keys and the gamepad at the slider's ends", function()
    setSpeed(-3)
    game:pressGamepad("right")
    game:step(10)
    assertScrolled(10)
  end)

  it("hides a layer by its number, and brings it back in step", function()
    game:press("Digit4")
    game:step(5)
    assertScrolled(25, 4)
    game:press("Digit4")
    game:step(5)
    assertScrolled(50)
  end)

  it("loops its music, which M mutes", function()
    local music = game.exports.music
    game:step()
    assert.same({ true, false, false }, { music.loop, music.paused, music.muted })
    game:press("KeyM")
    game:step()
    assert.is_true(music.muted)
  end)

  it("survives random input #soak", function()
    games.soak("parallax")
  end)
end)
