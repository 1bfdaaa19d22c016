local inEachForm = require("spec.formats.forms")
local shell = require("spec.support.shell")

local function load(files)
  local folder = shell.folder(files)
  require("tela")
  local ok, game = pcall(require("tela.test").load, folder.path)
  folder:remove()
  return ok and game.exports or error(game, 0)
end

local function fails(files, message)
  local ok, problem = pcall(load, files)
  assert.is_false(ok)
  assert.matches(message, problem)
end

describe("scripts", function()
  inEachForm(describe, function(run)
    it("run with a BOM, a #! line and CRLF, and keep their line numbers", function()
      local start = "\xEF\xBB\xBF#!/usr/bin/env tela\r\n\r\n"
      local result = run({
        ["main.lua"] = start .. "io.write([[a\r\nb]])\r\nrequire('module')\r\n",
        ["module.lua"] = start .. "error('here')\r\n\x1A",
      })
      assert.equal("a\nb", result.out)
      assert.matches("module.lua:3: here.*main.lua:5:", result.err)
    end)

    it("find modules and scripts among the game's files, and then installed ones", function()
      local installed <close> = shell.folder({ ["far.lua"] = "return mark", ["a/b.lua"] = "" })
      local result = run({
        ["main.lua"] = [[
          mark = "far"
          package.path = "vendor/?.lua;" .. package.path
          for _, name in ipairs({ "a.b", "./a/b", "a\\b", "pack", "lib", "far" }) do
            io.write((require(name)), " ")
          end
          print(dofile("./a/b.lua"), loadfile("pack/init.lua")())
        ]],
        ["a/b.lua"] = "return 'b'",
        ["pack/init.lua"] = "return 'init'",
        ["vendor/lib.lua"] = "return 'lib'",
      }, { LUA_PATH = installed:file("?.lua;;") })
      assert.equal("b b b init lib far b\tinit\n", result.out)
    end)
  end)

  it("may have an old encoding in comments, but not in strings", function()
    assert.equal("é", load({ ["main.lua"] = "-- Ren\xE9\nreturn 'é'" }))
    fails({ ["main.lua"] = "\nreturn 'Ren\xE9'" }, "main.lua:2: .*save it as UTF%-8")
  end)

  it("name the cause when they cannot be read as text", function()
    for _, source in ipairs({ "\xFF\xFEx\0=\0001\0", "x\0=\0001\0", "\0x\0=\0001" }) do
      fails({ ["main.lua"] = source }, "UTF%-16")
    end
    fails({ ["main.lua"] = "print(1，2)" }, "main.lua:1: .*full%-width comma")
    fails({ ["main.lua"] = string.dump(load) }, "binary chunk")
  end)
end)

describe("require", function()
  it("runs a module once in each game, among that game's globals", function()
    local files = {
      ["main.lua"] = "return { require('m') == require('m'), timesRun, require('none') }",
      ["m.lua"] = "timesRun = (timesRun or 0) + 1 return {}",
      ["none.lua"] = "",
    }
    for _ = 1, 2 do
      assert.same({ true, 1, true }, { table.unpack(load(files), 1, 3) })
    end
    assert.is_nil(rawget(_G, "timesRun"))
    assert.is_nil(package.loaded.m)
  end)

  it("reports a cycle, unless a module has published itself first", function()
    local files = { ["main.lua"] = "return require('a').ok", ["b.lua"] = "require('a').ok = 1" }
    files["a.lua"] = "require('b')"
    fails(files, "b.lua:1: module 'a' is required again")
    files["a.lua"] = "package.loaded.a = {} require('b')"
    assert.equal(1, load(files))
  end)

  it("tries again after a module has failed", function()
    local module = "if not tried then tried = true error() end return 2"
    assert.equal(
      2,
      load({ ["main.lua"] = "pcall(require, 'm') return require('m')", ["m.lua"] = module })
    )
  end)

  it("loads installed C modules", function()
    assert.is_function(load({ ["main.lua"] = "return require('lfs').dir" }))
  end)

  it("ignores the working directory", function()
    fails({ ["main.lua"] = "require('spec.support.picture')" }, "not found")
  end)

  it("suggests a near miss", function()
    for typed, meant in pairs({
      ["Lib.Player"] = "lib.player",
      ["lib.palyer"] = "lib.player",
      ["lib/player.lua"] = "lib/player",
      ["Pack"] = "pack",
    }) do
      local files = { ["lib/player.lua"] = "", ["lib/palyer.png"] = "", ["pack/init.lua"] = "" }
      files["main.lua"] = ("require(%q)"):format(typed)
      fails(files, "main.lua:1: module .* not found: did you mean '" .. meant .. "'")
    end
    fails({ ["main.lua"] = "dofile('Main.lua')" }, "did you mean 'main.lua'")
  end)
end)

-- Each script prints the same in a game as in the stock interpreter.
describe("as in stock Lua,", function()
  local function same(name, source, files)
    it(name, function()
      files = files or {}
      files["main.lua"] = source
      local folder <close> = shell.folder(files)
      local stock = shell.run({ "lua5.4", "main.lua", "a" }, { cwd = folder.path })
      assert.same({ 0, "" }, { stock.status, stock.err })
      assert.same(stock, shell.tela({ "--headless", "main.lua", "--", "a" }, { cwd = folder.path }))
    end)
  end

  same(
    "require asks package.searchers",
    [[
    table.insert(package.searchers, 2, function(name)
      if name == "m" then return function(...) print(...) end, "data" end
      return "not mine"
    end)
    package.preload.p = function(...) print(...) return false end
    package.path, package.cpath = "?.lua;?/?", "?.so"
    print(#package.searchers, require("m"))
    print(require("m"), require("p"))
    print(pcall(require, "none.at.all"))
    package.path = nil
    print(pcall(require, "x"))
    package.searchers = nil
    print(pcall(require, "x"))
    print(pcall(require))]],
    { ["m.lua"] = "error()" }
  )

  same(
    "require follows package.path in order",
    [[
    print(package.searchpath("lib.m", "./?.lua"), require("lib.m"))
    package.path = "lib/?.lua;?.lua"
    print(require("m"))
    print(require("sub/a.b"))
    print(pcall(require, "bad"))
    print(package.searchpath("sub-a-b", "x/?;lib/?.lua", "-"))
    print(package.searchpath("a.b", "?;?.x", ""))
    package.path = "lib/?.lua"
    print((pcall(require, "top")))]],
    {
      ["m.lua"] = "return 1",
      ["lib/m.lua"] = "return 2",
      ["lib/sub/a/b.lua"] = "return ...",
      ["top.lua"] = "",
      ["bad.lua"] = "x x",
    }
  )

  same(
    "load, loadfile and dofile take their arguments",
    [[
    x = 1
    print(load("return x")(), load("return _ENV", "", "t", nil)(), load("return _ENV", "", "t", false)())
    print(pcall(load))
    print(load("return 1", "=name", "b"))
    print(loadfile("m.lua", "b"))
    print(loadfile("m.lua", "t", nil)(), loadfile("m.lua")() == _G, dofile("m.lua") == _G)
    print((select(2, loadfile("none.lua")):match("^cannot open none.lua")))
    print(coroutine.wrap(dofile)("yield.lua"))]],
    { ["m.lua"] = "return _ENV", ["yield.lua"] = "coroutine.yield(5)" }
  )

  same(
    "hooks and stack levels see no frames but the script's",
    [[
    debug.sethook(function(_, line) print(debug.getinfo(2, "S").source:match("%w+%.lua"), line) end, "l")
    require("m")
    dofile("m.lua")
    loadfile("m.lua")
    load("")
    pcall(require, "none")
    debug.sethook()]],
    { ["m.lua"] = "print(debug.getinfo(2, 'S').what, debug.getinfo(3, 'S').what)" }
  )

  same(
    "the globals, the registry and arg are the script's",
    [[
    local registry = debug.getregistry()
    print(registry[2] == _G, registry._LOADED == package.loaded, registry._PRELOAD == package.preload)
    for _ in pairs(package) do io.write(".") end
    print(getmetatable(package), getmetatable("").__index == package.loaded.string)
    print(arg[0], arg[1], type(arg[-1]), ...)
    print(pcall(table.sort))
    print(pcall(next, 1))
    print(pcall(math.sin))
    print(pcall(function() table.sort({ 1, 1, 2, 2, 2 }, function(a, b) return a <= b end) end))]]
  )
end)

describe("a C module", function()
  local SOURCE = [[
    package.cpath = "native/?.so"
    local module = require("lfs")
    assert(lfs == module and package.loaded.lfs == module)
    print("found")]]

  local function folderWithModule(source)
    local binary = shell.read(assert(package.searchpath("lfs", package.cpath)))
    return shell.folder({
      ["main.lua"] = source,
      ["native/lfs.so"] = binary,
      ["own-lfs.so"] = binary,
    })
  end

  it("is found among the game's files from any working directory", function()
    local folder <close> = folderWithModule(SOURCE)
    assert.equal("found\n", shell.tela({ "--headless", folder.path }).out)
    folder:write("main.lua", "print(type(require('own-lfs').dir))")
    assert.equal("function\n", shell.tela({ "--headless", folder.path }).out)
  end)

  it("sets the globals of the game that asked for it, and not the host's", function()
    local folder <close> = folderWithModule("require('lfs') return lfs")
    local before = debug.getregistry()[2].lfs
    require("tela")
    assert.is_function(require("tela.test").load(folder.path).exports.dir)
    assert.equal(before, debug.getregistry()[2].lfs)
  end)
end)

describe("a script that is run from another folder", function()
  inEachForm(describe, function(run)
    it("can build paths from its own", function()
      local result = run({
        ["main.lua"] = [[
          local here = arg[0]:match(".*/") or ""
          package.path = here .. "lib/?.lua"
          print(require("m"), dofile(here .. "lib/m.lua"), dofile(package.searchpath("m", package.path)))]],
        ["lib/m.lua"] = "return 1",
      })
      assert.equal("1\t1\t1\n", result.out, result.err)
    end)
  end)

  it("can load what it has written with io", function()
    local folder <close> = shell.folder({
      ["game/main.lua"] = [[io.open("save.lua", "w"):write("return 7"):close() print(dofile("save.lua"))]],
    })
    assert.equal("7\n", shell.tela({ "--headless", "game" }, { cwd = folder.path }).out)
  end)

  it("shares its globals with debug.debug", function()
    local folder <close> = shell.folder({ ["main.lua"] = "x = 1 debug.debug() print(x)" })
    local line = ("echo 'x = x + 1' | %s/tela --headless %s"):format(shell.build, folder.path)
    assert.equal("2\n", shell.run(line).out)
  end)
end)
