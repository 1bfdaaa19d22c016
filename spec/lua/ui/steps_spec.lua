local shell = require("spec.support.shell")

describe("tela.ui", function()
  it("steps a slider to its ends and a select round, and tells of each change", function()
    local game, log = shell.load("tela.createWindow()"), {}
    local function note(value)
      log[#log + 1] = value
    end
    local slider = game.tela.ui.slider({ max = 10, step = 2, value = 4, onChange = note })
    local select = game.tela.ui.select({ options = { "a", "b", "c" }, onChange = note })
    game:step()
    for _, count in ipairs({ -1, 0, 8, 3 }) do
      slider:stepBy(count)
      select:stepBy(count)
    end
    game:step()
    assert.same({ 2, "c", 10, "b" }, log)
    assert.is_true(game:hasText("10"))
    assert.is_nil(game.tela.ui.button().stepBy)
  end)

  it("enlarges widgets, in their places, on a canvas that is larger than the screen", function()
    local game, clicks = shell.load("tela.createWindow({ width = 400, height = 2160 })"), 0
    local button = game.tela.ui.button({
      x = 100,
      y = -20,
      onClick = function()
        clicks = clicks + 1
      end,
    })
    local box = button:getBoundingClientRect()
    assert.same({ 100, 2140, 64 }, { box.left, box.bottom, box.height })
    game:click(box.right - 2, box.top + 2)
    game:step()
    assert.equal(1, clicks)
  end)
end)
