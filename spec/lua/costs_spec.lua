-- Costs are counted in Lua's instructions and calls, which are the same on any machine.
local shell = require("spec.support.shell")

local function countEvents(run, isCounted, ...)
  local count = 0
  debug.sethook(function()
    count = count + (isCounted(debug.getinfo(2, "f").func) and 1 or 0)
  end, ...)
  run()
  debug.sethook()
  return count
end

describe("the cost", function()
  local game, tela
  before_each(function()
    game = shell.load("tela.createWindow()")
    tela = game.tela
  end)

  local function assertLinear(make, method)
    local function cost(count)
      local things = {}
      for i = 1, count do
        things[i] = make()
      end
      return countEvents(function()
        for _, thing in ipairs(things) do
          thing[method](thing)
        end
      end, tostring, "", 100)
    end
    local few = cost(100)
    game:step(2)
    assert.is_true(cost(1000) < 15 * few)
  end

  it("of clearing clocks grows with their number", function()
    assertLinear(function()
      local clock = tela.createClock()
      tela.tween({ x = 0 }, { x = 1 }, { clock = clock })
      return clock
    end, "clear")
  end)

  it("of removing widgets grows with their number", function()
    assertLinear(tela.ui.label, "remove")
  end)

  it("of a widget's box includes no drawing", function()
    local button, fillText = tela.ui.button(), tela.createCanvas(1, 1):getContext("2d").fillText
    local drawn = countEvents(function()
      button:getBoundingClientRect()
    end, function(called)
      return called == fillText
    end, "c")
    game:step()
    assert.same({ 0, true }, { drawn, game:hasText("OK") })
  end)
end)
