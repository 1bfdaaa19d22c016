-- Run this with `tela test`, from the game's folder.
local test = require("tela.test")
local assert = require("luassert")

describe("the game", function()
  it("scores when the paddle catches a star", function()
    local game = test.load(".", { seed = 1 })
    local star = game:stepUntil(function()
      return game.exports.world:list("star")[1]
    end)

    game:pointerMove(star.x, 0)
    game:stepUntil(function()
      return not star.alive
    end)

    assert.equal(1, game.exports.state.score)
    assert.is_true(game:hasText("Score 1"))
  end)
end)
