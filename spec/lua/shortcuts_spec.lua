local shell = require("spec.support.shell")

describe("the shortcuts", function()
  local game, tela, ctx
  before_each(function()
    game = shell.load("return tela.createWindow({ width = 200, height = 100, background = 'red' })")
    tela, ctx = game.tela, game.exports:getContext("2d")
  end)

  it("clamp a number", function()
    assert.same({ 1, 2.5, 3 }, { tela.clamp(0, 1, 3), tela.clamp(2.5, 1, 3), tela.clamp(9, 1, 3) })
    assert.equal(9, tela.clamp(9, 0, math.huge))
  end)

  it("draw a random number from the game's own sequence", function()
    local other = shell.load([[
      math.randomseed(4) local share = math.random()
      math.randomseed(4) return { 10 * share - 2, tela.random(-2, 8) }]])
    assert.equal(other.exports[1], other.exports[2])
  end)

  it("draw centred, outlined text, and leave the context as it was", function()
    local font = ctx.font
    tela.drawText(ctx, "I", 100, 90, { size = 100, color = "lime" })
    assert.same({ { 0, 255, 0 }, { 0, 0, 0 } }, { { game:pixel(100, 50) }, { game:pixel(88, 50) } })
    assert.same({ font, "start", 1 }, { ctx.font, ctx.textAlign, ctx.lineWidth })
    ctx:reset()
    tela.drawText(ctx, "I", 100, 90, { size = 100, outline = false })
    assert.same({ 255, 0, 0 }, { game:pixel(88, 50) })
  end)

  it("keep the highest score, or the lowest", function()
    assert.same({ 0, false }, { tela.saveBest(0) })
    assert.same({ 5, true }, { tela.saveBest(5) })
    assert.same({ 5, false }, { tela.saveBest(5) })
    assert.same({ 5, false }, { tela.saveBest(3) })
    local time = { key = "time", lowest = true }
    assert.same({ 9, true }, { tela.saveBest(9, time) })
    assert.same({ 9, false }, { tela.saveBest(12, time) })
    assert.same({ 7, true }, { tela.saveBest(7, time) })
    assert.same({ 5, 7 }, { tela.storage.getItem("best"), tela.storage.getItem("time") })
  end)

  it("name what is wrong", function()
    local function refuses(message, name, ...)
      assert.matches(message, select(2, pcall(tela[name], ...)))
    end
    refuses("no number from 3 to 1", "clamp", 2, 3, 1)
    refuses("high must be a finite number", "random", 1)
    refuses("takes a context first", "drawText", "Hello", 1, 2)
    refuses("did you mean 'color'", "drawText", ctx, "Hello", 1, 2, { colour = "red" })
    tela.storage.setItem("best", {})
    refuses("saved item 'best' must be", "saveBest", 1)
  end)
end)

describe("tela.frameTime", function()
  it("is 0 in a spec", function()
    local game = shell.load("tela.createWindow()")
    game:step(2)
    assert.equal(0, game.tela.frameTime())
  end)

  it("is measured in a run, and comes back in its replay", function()
    local source = "tela.setTimeout(function() print(tela.frameTime()) end, 50)"
    local folder <close> = shell.folder()
    local first = shell.play(source, { "--record", folder:file("run") })
    assert.is_true(tonumber(first.out) > 0)
    assert.equal(first.out, shell.play(source, { "--replay", folder:file("run") }).out)
  end)
end)
