local shell = require("spec.support.shell")

describe("games with one name", function()
  local folder, options
  before_each(function()
    folder = shell.folder()
    options = {
      cwd = folder.path,
      env = { XDG_DATA_HOME = folder:file("data"), TELA = shell.build .. "/tela" },
    }
  end)
  after_each(function()
    folder:remove()
  end)

  local function sh(line)
    local result = shell.run(line, options)
    assert.same({ 0, "" }, { result.status, result.err })
    return result.out
  end

  -- The game prints its best, and saves its argument as that. `path` also makes its script differ.
  local function write(path, window, isWindowLate)
    local open = ("tela.createWindow({ %s }) "):format(window or "")
    local use =
      "io.write(tela.storage.getItem('best') or '-') if ... then tela.storage.setItem('best', ...) end "
    folder:write(
      path,
      "local tela = require('tela') "
        .. (isWindowLate and use .. open or open .. use)
        .. "--"
        .. path
    )
  end

  -- Each step is a game and maybe a score. Returns the bests that they found.
  local function play(...)
    local lines = {}
    for i, step in ipairs({ ... }) do
      local game, score = step:match("(%S+) ?(.*)")
      lines[i] = ("%s %s --headless --frames 1 -- %s"):format(
        game:find("^%./") and "" or '"$TELA"',
        game,
        score
      )
    end
    return sh(table.concat(lines, " && "))
  end

  local function areApart(a, b)
    assert.equal("--12", play(a .. " 1", b .. " 2", a, b))
  end

  it("have a save each, with different titles, the same, or none", function()
    for name, titles in pairs({
      x = { "title = 'A'", "title = 'B'" },
      y = { "title = 'A'", "title = 'A'" },
      z = {},
    }) do
      write("A/" .. name .. "/main.lua", titles[1])
      write("B/" .. name .. "/main.lua", titles[2])
      areApart("A/" .. name, "B/" .. name)
    end
  end)

  it("have a save each as scripts, as zips, and with the very same main.lua", function()
    write("A/one.lua", "", true)
    write("A/src/main.lua")
    sh("(cd A/src && zip -q ../game.zip main.lua) && cp -r A B")
    areApart("A/one.lua", "B/one.lua")
    areApart("A/game.zip", "B/game.zip")
    areApart("A/src", "B/src")
  end)

  it("have a save each when packed, which is the loose game's", function()
    write("A/src/main.lua")
    write("B/src/main.lua")
    sh('"$TELA" pack A/src -o a && "$TELA" pack B/src -o b')
    areApart("./a", "./b")
    assert.equal("21", play("B/src", "A/src 3"))
    sh("mv A C && mv a c")
    assert.equal("3334", play("./c", "C/src", "./c 4", "C/src"))
  end)

  it("share a save only by having the same id", function()
    write("moon/main.lua")
    write("A/main.lua", "id = 'moon'")
    write("B/main.lua", "id = 'moon', title = 'Moon 2'")
    write("C/moon.lua")
    areApart("moon", "A")
    assert.equal("2-", play("B", "C/moon.lua"))
  end)

  it("keep their saves by any path, and through edits of the title", function()
    write("A/src/main.lua", "title = 'Moon 1.0'")
    play("A/src 1")
    write("A/src/main.lua", "title = 'Moon 1.1'")
    sh("ln -s A link")
    assert.equal("111", play("A/src/main.lua", folder:file("A/src/"), "link/src"))
  end)

  it("keep their saves when moved, if the title or the script is as it was", function()
    write("A/src/main.lua", "title = 'Moon'")
    write("B/src/main.lua", "", true)
    areApart("A/src", "B/src")
    write("other/src/main.lua", "title = 'Sun'")
    write("C/src/main.lua", "title = 'Moon'")
    sh("rm -r A && mv B D")
    assert.equal("-12", play("other/src", "C/src", "D/src"))
    write("A/src/main.lua", "title = 'Moon'")
    assert.equal("-", play("A/src"))
  end)

  it("keep their saves on gaining their name as an id", function()
    write("A/src/main.lua")
    write("B/src/main.lua")
    areApart("A/src", "B/src")
    write("B/src/main.lua", "id = 'src'")
    write("C/main.lua", "id = 'src'")
    assert.equal("221", play("B/src", "C", "A/src"))
  end)

  it("each start from a save of version 0.1, whichever changes it first", function()
    folder:write("data/tela/src/storage", shell.read("spec/storage/version-1.save"))
    write("A/src/main.lua")
    write("B/src/main.lua")
    write("C/main.lua", "id = 'src'")
    assert.equal(
      "120 120 120 1 2 120",
      table.concat(
        { play("B/src 2"), play("A/src"), play("A/src 1"), play("A/src"), play("B/src"), play("C") },
        " "
      )
    )
    assert.equal(
      shell.read("spec/storage/version-1.save"),
      folder:read("data/tela/src/0.1/storage")
    )
  end)

  it("have a save each when they all start at once", function()
    write("1/src/main.lua")
    sh([[for n in 2 3 4; do cp -r 1 $n; done
      for n in 1 2 3 4; do "$TELA" $n/src --headless --frames 1 -- $n & done; wait]])
    assert.equal("1234", play("1/src", "2/src", "3/src", "4/src"))
  end)

  it("do not read what another saves after they have looked", function()
    write("B/src/main.lua")
    folder:write(
      "A/src/main.lua",
      [[local storage = require("tela").storage
      storage.getItem("best")
      os.execute('"$TELA" B/src --headless --frames 1 -- 2 > /dev/null')
      io.write(#storage.keys())]]
    )
    assert.equal("02", play("A/src", "B/src"))
  end)
end)
