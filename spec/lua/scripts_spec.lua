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
      fails(files, "main.lua:1: module .* not found: .*looked for .*did you mean '" .. meant .. "'")
    end
    fails({ ["main.lua"] = "dofile('Main.lua')" }, "did you mean 'main.lua'")
  end)
end)
