local tela = require("tela")
local shell = require("spec.support.shell")
local test = require("tela.test")

local WINDOW =
  'local ctx = tela.createWindow({ width = 200, height = 60 }):getContext("2d") ctx.font = "16px sans-serif" '

describe("tela.test", function()
  it("loads each game afresh, with its own globals, seed and arguments", function()
    local source = "count = (count or 0) + 1 math.mine = (math.mine or 0) + 1 "
      .. "return { count, math.mine, math.random(1e9), arg[1], ... }"
    local first = shell.load(source, { seed = 4, args = { "a" } }).exports
    assert.same({ 1, 1, first[3], "a", "a" }, first)
    assert.same(first, shell.load(source, { seed = 4, args = { "a" } }).exports)
    assert.are_not.equal(first[3], shell.load(source, { seed = 5 }).exports[3])
    assert.is_nil(rawget(_G, "count"))
  end)

  it("names a wrong argument, at the spec's line", function()
    local game = shell.load(WINDOW)
    for message, call in pairs({
      ["step is a method"] = { game.step, 3 },
      ["press is a method"] = { game.press, "KeyA" },
      ["step: the frames must be"] = { game.step, game, {} },
      ["hold: the frames must be"] = { game.hold, game, "KeyA" },
      ["drag: toX must be"] = { game.drag, game, 1, 1 },
      ["stepUntil: the condition must be"] = { game.stepUntil, game, true },
      ["assertPicture: the path must be"] = { game.assertPicture, game },
      ["test.load: the seed must be"] = { test.load, ".", { seed = 1.5 } },
      ["the text to find must be"] = { game.hasText, game },
      ["test.assertPicture: the canvas must be"] = { test.assertPicture, game, "a.png" },
    }) do
      local _, problem = pcall(function()
        call[1](table.unpack(call, 2))
      end)
      assert.matches("test_spec.lua:%d+: TypeError: " .. message, problem)
    end
  end)

  it("keeps two games apart while both run", function()
    local source = "local n = { 0 } tela.setInterval(function() n[1] = n[1] + 1 end, 100) return n"
    local one, other = shell.load(source), shell.load(source)
    one:step(60)
    other:step(12)
    assert.same({ 10, 2 }, { one.exports[1], other.exports[1] })
  end)

  it("raises a game's error from step", function()
    local game = shell.load("tela.setTimeout(function()\nerror('late') end, 100)")
    assert.matches(
      "main.lua:2: late",
      select(
        2,
        pcall(function()
          game:step(10)
        end)
      )
    )
  end)

  it("steps until a condition holds, or says that it never did", function()
    local game = shell.load("")
    assert.is_true(game:stepUntil(function()
      return game.tela.now() >= 100
    end))
    assert.equal(6, game.frame)
    assert.error_matches(function()
      game:stepUntil(function() end, 5)
    end, "did not come true in 5 frames")
  end)

  it("finds text as a whole word, for as long as its pixels stay", function()
    local game = shell.load(
      WINDOW
        .. 'ctx:fillText("Score: 10", 5, 20) ctx:fillText("分数", 5, 50) ctx:fillText("off", 300, 20) return ctx'
    )
    game:step(3)
    assert.same(
      { true, false, true, false },
      { game:hasText(10), game:hasText("0"), game:hasText("分"), game:hasText("off") }
    )
    game.exports:clearRect(0, 0, 200, 30)
    game.exports:fillText("Score: 11", 5, 20)
    game:step()
    assert.same({ false, true, 2 }, { game:hasText(10), game:hasText(11), #game:texts() })
  end)

  it("finds no part of a word or a number, in scripts that have spaces", function()
    local game = shell.load(WINDOW)
    local label = game.tela.ui.label({})
    for text, answers in pairs({
      ["«Выход»"] = { ["ход"] = false, ["Вы"] = false, ["Выход"] = true },
      ["Größe…"] = { Gr = false, e = false, ["Größe"] = true },
      ["HP -5"] = { ["5"] = false, [5] = false, [-5] = true, HP = true },
      ["Time 1.7"] = { ["Time 1"] = false, ["7"] = false, [1.7] = true },
      ["1,500 or 1."] = { [500] = false, ["1,500"] = true, [1] = true },
      ["World 1-2"] = { [1] = true, [2] = true },
      ["加20分です"] = { [20] = true, [2] = false, ["分で"] = true },
      ["Score 5.0"] = { [5] = true, ["0"] = false },
    }) do
      label.text = text
      game:step()
      for wanted, answer in pairs(answers) do
        assert.equal(answer, game:hasText(wanted), wanted .. " in " .. text)
      end
    end
  end)

  it("finds a number as fillText writes it", function()
    local game = shell.load(WINDOW .. "ctx:fillText(10 / 2, 5, 20) ctx:fillText(1 / 3, 5, 50)")
    game:step()
    assert.same({ true, true }, { game:hasText(10 / 2), game:hasText(1 / 3) })
  end)

  it("clicks an exact text rather than one that holds it", function()
    local game, chosen = shell.load("tela.createWindow()"), nil
    game.tela.ui.menu({
      items = { "Play", "Play online" },
      onSelect = function(item)
        chosen = item
      end,
    })
    game:step()
    game:clickText("Play")
    game:step()
    assert.same({ "Play", "Play online" }, { chosen, game:findText("Play").text })
  end)

  it("lists the sounds played, with their frames", function()
    local folder <close> = shell.folder({
      ["main.lua"] = 'local tela = require("tela") local pop = tela.loadSound("pop.wav") '
        .. "tela.setInterval(function() pop:play() end, 50)",
    })
    tela.createSound({ 0, 1, 0 }):saveAs(folder:file("pop.wav"))
    local game = test.load(folder.path)
    game:step(7)
    assert.same({ { path = "pop.wav", frame = 3 }, { path = "pop.wav", frame = 6 } }, game:sounds())
    assert.equal(2, game:timesPlayed("pop.wav"))
    assert.error_matches(function()
      game:timesPlayed({})
    end, "takes the path")
  end)

  it("starts with empty storage, or with an earlier game's", function()
    local source =
      'local runs = (tela.storage.getItem("runs") or 0) + 1 tela.storage.setItem("runs", runs) return runs'
    local first = shell.load(source)
    assert.same({ 1, 1, 2 }, {
      first.exports,
      shell.load(source).exports,
      shell.load(source, { save = first:save() }).exports,
    })
  end)

  it("compares with a saved picture, and shows the difference", function()
    local folder <close> = shell.folder()
    local game, path = shell.load(WINDOW .. "return ctx"), folder:file("start.png")
    assert.matches(
      "test_spec.lua:%d+: .*no such picture yet",
      select(
        2,
        pcall(function()
          game:assertPicture(path)
        end)
      )
    )
    os.rename(folder:file("start.got.png"), path)
    game:assertPicture(path)

    game.exports.fillStyle = "#fafafa"
    game.exports:fillRect(7, 8, 2, 3)
    assert.error_matches(function()
      game:assertPicture(path)
    end, "6 pixels differ.* 7, 8 is 250 250 250 255 and not 255")
    local ctx = tela.createCanvas(200, 60):getContext("2d")
    ctx:drawImage(tela.loadImage(folder:file("start.diff.png")), 0, 0)
    assert.same({ 255, 0, 0, 255 }, { ctx:getImageData(7, 8, 1, 1):getPixel(0, 0) })
    game:assertPicture(path, { tolerance = 5 })
    game:assertPicture(path, { maxPixels = 6 })
    assert.error_matches(function()
      test.assertPicture(tela.createCanvas(3, 3), path)
    end, "it is 200 x 60, not 3 x 3")
  end)

  it("compares pictures in the executable too", function()
    local result = shell.play([[
      local canvas, test = tela.createCanvas(2, 2), require("tela.test")
      canvas:saveAs("clear.png")
      test.assertPicture(canvas, "clear.png")
      canvas:getContext("2d"):fillRect(0, 0, 1, 1)
      test.assertPicture(canvas, "clear.png")]])
    assert.matches("^tela: main.lua:5: clear.png: 1 pixels differ", result.err)
  end)

  it("hashes as the executable does", function()
    local source = WINDOW .. "ctx:fillRect(math.random(100), 3.5, 9, 9)"
    local result = shell.play(source, { "--frames", "1", "--seed", "1", "--hashes", "/dev/stdout" })
    assert.equal(shell.load(source):hash() .. "\n", result.out)
  end)
end)
