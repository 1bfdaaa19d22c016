local shell = require("spec.support.shell")
require("tela")
local test = require("tela.test")

describe("tela new", function()
  it("makes a game that can be lost and started again", function()
    local folder <close> = shell.folder()
    assert.equal(0, shell.tela({ "new", folder:file("a/b") }).status)
    local game = test.load(folder:file("a/b"))
    game:keyDown("ArrowLeft")
    game:stepUntil(function()
      return game:hasText("Game over")
    end)
    assert.equal(0, game.exports.paddle.left)
    game:press("Space")
    game:step()
    assert.is_true(game:hasText("Lives 3"))
  end)

  it("keeps any name as text", function()
    local folder <close> = shell.folder()
    for _, name in ipairs({ [[my "星星" it's \ %1 ]] .. "]]", "a\n1", "@NAME@" }) do
      assert.equal(0, shell.tela({ "new", name .. "/" }, { cwd = folder.path }).status)
      assert.equal(name, test.load(folder:file(name)).tela.window.title)
    end
  end)

  it("gives each game an id of its own", function()
    local folder <close> = shell.folder()
    local seen = {}
    for _, path in ipairs({ "a/src", "b/src", "星星", ('My "Game" '):rep(20) }) do
      shell.tela({ "new", folder:file(path) })
      local id = test.load(folder:file(path)).name
      assert.matches("^%l[%l%-]*%-" .. ("%x"):rep(12) .. "$", id)
      assert.is_nil(seen[id])
      seen[id] = true
    end
  end)

  it("gives the editor its own copy of the definitions", function()
    local folder <close> = shell.folder()
    shell.tela({ "new", "." }, { cwd = folder.path })
    local library = require("dkjson").decode(folder:read(".luarc.json"))["workspace.library"][1]
    assert.equal(0, shell.run({ "diff", "-r", "types", folder:file(library) }).status)
  end)

  it("writes nothing if one of its files is there", function()
    local folder <close> = shell.folder({ ["spec/game_spec.lua"] = "mine" })
    local result = shell.tela({ "new", folder.path })
    assert.equal(2, result.status)
    assert.matches("game_spec.lua' already exists", result.err)
    assert.equal("mine", folder:read("spec/game_spec.lua"))
    assert.equal("spec\n", shell.run({ "ls", "-A", folder.path }).out)
  end)

  it("does not write through a broken link", function()
    local folder <close> = shell.folder()
    shell.run({ "ln", "-s", "elsewhere", folder:file("main.lua") })
    assert.equal(2, shell.tela({ "new", folder.path }).status)
    assert.equal("main.lua\n", shell.run({ "ls", "-A", folder.path }).out)
  end)

  it("adds only the missing editor files with --editor", function()
    local folder <close> = shell.folder({ [".luarc.json"] = "mine" })
    assert.equal(0, shell.tela({ "new", "--editor", folder.path }).status)
    assert.equal(".luarc.json\n.tela\n", shell.run({ "ls", "-A", folder.path }).out)
    assert.equal("mine", folder:read(".luarc.json"))
  end)

  it("refuses a wrong call", function()
    for _, words in ipairs({
      { "new" },
      { "new", "a", "b" },
      { "new", "--force" },
      { "new", "dev" },
    }) do
      assert.equal(2, shell.tela(words).status)
    end
  end)
end)
