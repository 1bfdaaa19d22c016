local packing = require("spec.support.packing")
local late, project = packing.late, packing.project

describe("a pack", function()
  it("has the files outside the game's folder that it reads, early or late", function()
    local game <close> = project({
      ["g/main.lua"] = [[local read = tela.readFile
        print(read(table.concat({ "..", "early" }, "/")), (require("../lib/util")))]]
        .. late(
          [[
        local shared, n = "../shared", 2
        print(read("..\\exact.txt"), read("../levels/" .. n .. ".txt"), read(("../n%d"):format(n)))
        print(read(shared .. "/sub/a"), read("@/in/far.txt"), read("../../in/g/link"))
        print(read((arg[0]:match(".*/") or "./") .. "../by-script"), read(read("map.json"):match('"(.*)"')))]]
        ),
      ["g/map.json"] = '["../tiles.txt"]',
      ["lib/util.lua"] = 'return require("tela").readFile("../by-module")',
      ["levels/2.txt"] = "level",
      ["levels/2.psd"] = "",
      ["shared/sub/a"] = "shared",
      ["unused.txt"] = "",
      early = "early",
      n2 = "format",
      linked = "link",
      ["exact.txt"] = "exact",
      ["far.txt"] = "absolute",
      ["by-script"] = "script",
      ["by-module"] = "module",
      ["tiles.txt"] = "data",
    })
    game:sh("ln -s ../linked in/g/link")
    local result, out = game:assertSame()
    assert.matches("exact\tlevel\tformat\nshared\tabsolute\tlink\nscript\tdata\n", out)
    assert.matches("in/exact.txt  %(from outside", result.out)
    assert.not_matches("unused", game:names())
    assert.not_matches("psd", game:names())
  end)

  it(
    "is refused if the game computes a path beside its folder from nothing that it holds",
    function()
      local game <close> =
        project({ ["g/main.lua"] = late('\ntela.readFile("../" .. string.char(97))'), a = "" })
      game:assertRefused("main.lua:2 computes a path in '../'")
    end
  )

  it(
    "has the files whose paths the game puts together from its strings, or reads in a list",
    function()
      local game <close> = project({
        ["g/main.lua"] = late([[local parts = { "..", "shared", "deep", "a" }
        print(tela.readFile(table.concat(parts, "/") .. ".txt"))
        for line in tela.readFile("list"):gmatch("%C+") do print(tela.readFile(line)) end]]),
        ["g/list"] = "../one 1.txt\r\n../two.txt",
        ["shared/deep/a.txt"] = "a",
        ["shared/deep/unnamed.txt"] = "",
        ["one 1.txt"] = "1",
        ["two.txt"] = "2",
      })
      assert.equal("a\n1\n2\n", select(2, game:assertSame()))
      assert.not_matches("unnamed", game:names())
    end
  )

  it("has the files that its data names in a field, and none that prose or a note names", function()
    local files = {
      ["g/main.lua"] = late([[for path in tela.readFile("list"):gmatch("%.%./%d") do
        io.write(tela.readFile(path)) end
        tela.readFile("credits.txt") tela.readFile("about.json")]]),
      ["g/list"] = "../1\na,../2;b\nimage: ../3 \n- ../4\r\nfile=../5",
      ["g/credits.txt"] = "(originals in ../private)\nSee: ../p\nand [[../private/token]]\n",
      ["g/about.json"] = '{"note": "upload with ../token first"}',
      ["g/upload.sh"] = "login $(cat ../token) --file=../token\n. ../token\n",
      ["private/token"] = "",
      token = "",
    }
    for name in ("12345"):gmatch(".") do
      files[name] = name
    end
    local game <close> = project(files)
    assert.matches("may read '../private/token', which is left out", game:pack().err, 1, true)
    assert.not_matches("token", game:names())
    for name in ("12345"):gmatch(".") do
      assert.matches("%f[^/%s]" .. name .. "%f[%s\0]", game:names())
    end
  end)

  it("has the files that the game reaches by a stem, a template, a root or its own data", function()
    local files = {
      ["g/main.lua"] = late([[local read, stem, ROOT = tela.readFile, "../stem/level", ".."
        local data = tela.JSON.parse(read("data.json"))
        print(read(stem .. 1), read((("../template/{n}"):gsub("{n}", 1))), read("./../dot/" .. 1), 1 .. ".png")
        print(read(ROOT .. "/joined/a" .. 1), read(("%s/formatted/a%d"):format(ROOT, 1)))
        print(read(data.folder .. "/" .. 1), read(data.format:format(1)))
        print(read((("../pair/a.txt"):gsub("%.txt", ".dat"))))
        package.path = "./?.lua;../lib/?.lua;../lib/?/init.lua;" .. package.path
        require("kit")]]),
      ["g/data.json"] = '{ "folder": "../folder", "format": "../format/a%d" }',
      ["g/notes.txt"] = "../unused",
      ["lib/kit/init.lua"] = 'require(... .. ".part")',
      ["lib/kit/part.lua"] = [[local here = debug.getinfo(1, "S").source:match("@(.*/)")
        print(require("tela").readFile(here .. "beside"))]],
    }
    for name in
      ([[stem/level1 template/1 dot/1 joined/a1 formatted/a1 folder/1 format/a1 pair/a.txt pair/a.dat
      lib/kit/beside stem/unused joined/unused pair/unused.dat lib/unused unused/a]]):gmatch(
        "%S+"
      )
    do
      files[name] = name
    end
    local game <close> = project(files)
    assert.matches("pair/a.dat\nlib/kit/beside\n$", select(2, game:assertSame()))
    assert.not_matches("unused", game:names())
  end)

  it(
    "is refused if the game's data names a file that is left out, but for an atlas's frames",
    function()
      local game <close> = project({
        ["g/main.lua"] = 'local names = { "level.json", "atlas.json" }',
        ["g/.telaignore"] = "*.ase",
        ["g/level.json"] = '{ "next": "a.ase" }',
        ["g/atlas.json"] = '{ "frames": { "a.ase": {} } }',
        ["g/a.ase"] = "",
      })
      game:assertRefused("level.json:1 names 'a.ase', which is left out")
      game:sh("rm in/g/level.json")
      assert.equal(0, game:pack().status)
    end
  )

  it("has what the game reads in its first ten seconds, whatever makes the path", function()
    local game <close> = project({
      ["g/main.lua"] = 'tela.setTimeout(function() print(tela.readFile(("a/.."):reverse())) end, 9000)',
      a = "found",
    })
    assert.equal("found\n", select(2, game:assertSame()))
  end)

  it("lets `io` read the game's own files, and write beside it", function()
    local game <close> = project({
      ["g/main.lua"] = late([[local file = io.open("data/" .. 1 .. ".txt", "rb")
        print(io.type(file), file:read("n", "l"), file:seek("end"), io.open("absent"))
        for line in io.lines((arg[0]:match(".*/") or "./") .. "data/1.txt") do print(line) end
        io.input("../g/data/1.txt") print(io.read(2))
        io.open("note", "w"):write("new"):close() print(io.open("note"):read("a"))]]),
      ["g/data/1.txt"] = "12 a\nb\n",
      ["g/note"] = "old",
    })
    assert.matches("^file\t12\t7\tnil.*\n12 a\nb\n12\nnew\n$", select(2, game:assertSame()))
  end)

  it("is refused if the game opens a file that only the working directory has", function()
    local game <close> = project({ ["g/main.lua"] = 'io.lines("in/words")', words = "a" })
    game:assertRefused("opens 'in/words' in the working directory")
  end)

  it("is made without the game's `io` changing a file", function()
    local game <close> = project({
      ["g/main.lua"] = [[io.open("@/in/g/log", "a"):write("+"):close() os.remove("@/in/g/main.lua")
        assert(io.open("@/in/g/log"):read("a"):find("+$"))]],
      ["g/log"] = "a",
    })
    assert.equal("", game:pack().err)
    assert.equal("log\nmain.lua\na", game:sh("ls in/g; cat in/g/log").out)
  end)

  it("gives way to a picture that the game saves over one of its own", function()
    local game <close> = project({
      ["g/main.lua"] = late([[print(#tela.readFile("art/a.png"))
        tela.createCanvas(3, 3):saveAs("b.png") print(tela.loadImage("b.png").width)
        tela.createCanvas(1, 1):saveAs("art/new.png")]]),
      ["g/art/a.png"] = "kept",
      ["g/b.png"] = "old",
    })
    assert.equal("4\n3\n", select(2, game:assertSame()))
  end)

  it("has the games that the game may launch, with their assets", function()
    local game <close> = project({
      ["scripts/menu/main.lua"] = [[local GAMES = { "one", "two" } tela.createWindow({})]]
        .. late('tela.launch("../" .. GAMES[2])'),
      ["scripts/one/main.lua"] = "",
      ["scripts/two/main.lua"] = [[print(tela.readFile("a"), tela.readFile("../../top"))
        tela.createCanvas(1, 1):saveAs("shot.png") tela.launch("../solo.lua")]],
      ["scripts/solo.lua"] = 'print(require("tela").readFile("beside"))',
      ["scripts/beside"] = "beside",
      ["scripts/unnamed/main.lua"] = "",
      ["assets/two/a"] = "asset",
      top = "top",
    }, "scripts/menu")
    assert.equal("asset\ttop\nbeside\n", select(2, game:assertSame()))
    assert.matches("scripts/one/main.lua", game:names())
    assert.not_matches("unnamed", game:names())
  end)

  it("is refused if the game launches a zip", function()
    local game <close> =
      project({ ["g/main.lua"] = late('tela.launch("a.zip")'), ["main.lua"] = "" })
    game:sh("cd in && zip g/a.zip main.lua")
    game:assertRefused("cannot launch 'a.zip'")
  end)

  it("is refused if its trial run differs from the loose game's", function()
    local game <close> = project({
      ["g/main.lua"] = [[tela.createWindow({}):getContext("2d"):fillText(arg[0], 0, 20)]],
    })
    game:assertRefused("frame 1 of the packed game differs")
  end)

  it("is made of a game that draws the time, or exits at once", function()
    for _, source in ipairs({
      [[math.randomseed() tela.createWindow({}):getContext("2d")
        :fillText(os.time() .. os.clock() .. os.date() .. math.random(), 0, 20)]],
      "os.exit(3)",
      "tela.setTimeout(tela.quit, 2000)",
    }) do
      local game <close> = project({ ["g/main.lua"] = source })
      assert.equal("", game:pack().err)
    end
  end)

  it("leaves out what is this user's own, with a warning", function()
    local game <close> = project({
      ["g/main.lua"] = 'io.open(os.getenv("HOME") .. "/settings")',
      ["home/settings"] = "a",
    })
    game.env.HOME = game.folder:file("in/home")
    assert.matches("home/settings', which is this user's own", game:pack().err)
    assert.not_matches("settings", game:names())
  end)
end)

describe("a pack's modules", function()
  local function withModules(source)
    local game = project({
      ["g/main.lua"] = source,
      ["lua/kit/init.lua"] = [[return setmetatable({}, {
        __index = function(_, name) return require("kit." .. name) end })]],
      ["lua/kit/deep/part.lua"] = 'return require "plain"',
      ["lua/plain.lua"] = "return ...",
      ["lua/unused.lua"] = "",
      ["lua/needs_c.lua"] = 'return require("lfs")',
      ["lua/lazy.lua"] = 'local M = {}\nfunction M.list()\n  return require("lfs")\nend\nreturn M',
      ["lua/kit/disk.lua"] = 'local M = require("lfs")\nfunction M.walk() end\nreturn M',
      ["lua/free.lua"] = "-- under the GNU General Public License",
    })
    game.env.LUA_PATH_5_4 = (";@?.lua;@?/init.lua"):gsub("@", game.folder:file("in/lua/")):sub(2)
    return game
  end

  it("are the installed ones that the game requires, and those that they do", function()
    local game <close> = withModules(late('print(require("kit")["deep.part"])'))
    local result, out = game:assertSame()
    assert.equal("plain\n", out)
    assert.matches("'kit' is packed: add its licence", result.err)
    assert.not_matches("unused", game:names())
  end)

  it("may hold a function that needs a C module, if the game never names it", function()
    local game <close> = withModules(late('print(type(require("lazy")))'))
    assert.matches("lazy.lua:3 requires 'lfs'", game:assertSame().err)
  end)

  it("are not refused for a word that also names one with a C part", function()
    local game <close> = withModules('local word = "needs_c" local function go(n) require(n) end')
    assert.matches("needs_c.lua:1 requires 'lfs'", game:assertSame().err)
  end)

  it("may be Penlight, which requires its parts when they are used #soak", function()
    local game <close> = project({
      ["g/main.lua"] = 'require("pl")' .. late('print(pretty.write(List({ 2, 1 }):sort(), ""))'),
    })
    local result, out = game:assertSame()
    assert.equal("{1,2}\n", out)
    assert.matches("'lfs', a C module, but the game names no function that leads there", result.err)
  end)

  for source, pattern in pairs({
    ['require("lfs")'] = "main.lua:1 requires 'lfs', a C module",
    ['require("l" .. ("f") .. "s")'] = "the game requires 'lfs', a C module",
    [late('pcall(require, "lfs")')] = "main.lua:1 requires 'lfs', a C module",
    [late('require "needs_c"')] = "needs_c.lua:1 requires 'lfs', a C module",
    [late('require("lazy").list()')] = "lazy.lua:3 requires 'lfs', a C module",
    [late('require("kit").disk.walk()')] = "disk.lua:1 requires 'lfs', a C module",
    [late('local name = "lfs" require(name)')] = "perhaps requires 'lfs', a C module",
    [late('require "free"')] = "the module 'free' is under the GPL",
  }) do
    it("are refused by name: " .. source, function()
      local game <close> = withModules(source)
      game:assertRefused(pattern)
    end)
  end
end)

describe(".telaignore", function()
  local RULES =
    "# notes\n*.psd\n!keep.psd\n/top.txt\nraw/\nart/**/old*\n[0-9]?.tmp  \n\\#a\nx\\星\n"
  local KEPT = "g/art/b/new\ng/keep.psd\ng/main.lua\ng/sub/raw\ng/sub/top.txt\ng/x星.tmp\n"
  local function utf16(text, unit)
    return (
      ("\u{FEFF}" .. text):gsub(utf8.charpattern, function(character)
        return unit:pack(utf8.codepoint(character))
      end)
    )
  end

  for form, rules in pairs({
    ["on Linux"] = RULES,
    ["by Notepad"] = "\u{FEFF}" .. RULES:sub(9):gsub("\n", "\r\n"),
    ["by PowerShell"] = utf16(RULES:gsub("\n", "\r\n"), "<I2"),
  }) do
    it("has the patterns of .gitignore, when saved " .. form, function()
      local files = { ["g/.telaignore"] = rules, ["g/sub/.telaignore"] = "/inner" }
      for name in
        (KEPT .. [[g/a.psd g/sub/b.psd g/top.txt g/raw/a g/art/old g/art/b/c/old1
        g/1星.tmp g/#a g/x/星 g/sub/inner]]):gmatch("[^ \n]+")
      do
        files[name] = ""
      end
      local game <close> = project(files)
      assert.matches("left out: [^\n]*g/raw %(by .telaignore%)", game:pack().out)
      assert.equal(KEPT, game:sh("LC_ALL=C.UTF-8 unzip -Z1 out | grep '^g/[^.]'").out)
    end)
  end

  for source, pattern in pairs({
    ['tela.readFile(("txt.a/war"):reverse())'] = "the game reads 'raw/a.txt', which is left out",
    [late('tela.readFile("raw/a.txt")')] = "main.lua:1 names 'raw/a.txt', which is left out",
    [late('tela.readFile("raw/" .. 1)')] = "main.lua:1 reads from 'raw/', which is left out",
    [late('require("raw.b")')] = "main.lua:1 names 'raw/b.lua'",
    ['pcall(tela.readFile, ".env")'] = "'.env', which is left out %(a dot%-file%)",
    [late('tela.readFile("../a.pem")')] = "'../a.pem', which is left out %(it looks like a secret",
  }) do
    it("makes the pack fail if the game needs what is left out: " .. source, function()
      local files = { ["g/main.lua"] = source, ["g/.telaignore"] = "raw" }
      for name in ("g/raw/a.txt g/raw/b.lua g/.env a.pem"):gmatch("%S+") do
        files[name] = ""
      end
      local game <close> = project(files)
      game:assertRefused(pattern)
    end)
  end

  local function packWithLeftOut(source)
    local files = {
      ["g/main.lua"] = late("local n = 1 " .. source),
      ["g/.telaignore"] = "raw\nlevel1\n*.psd\ncover.png",
      ["g/list"] = "keys/door.key\n",
    }
    for name in
      ("g/keys/door.key g/raw/1 g/level1 g/art/a.png g/art/a.psd g/cover.png far/1.pem"):gmatch(
        "%S+"
      )
    do
      files[name] = ""
    end
    local game <close> = project(files)
    local result = game:pack()
    assert.equal(0, result.status, result.err)
    assert.not_matches("door", game:names())
    return result.err
  end

  for source, name in pairs({
    ['tela.readFile(n .. ".key")'] = "keys/door.key",
    ['n = "door.key" tela.readFile("keys/" .. n)'] = "keys/door.key",
    ['tela.readFile(tela.readFile("list"):match("%C+"))'] = "keys/door.key",
    ['tela.readFile("level" .. n)'] = "level1",
    ['local path = "raw/" .. n'] = "raw/",
    ['local folder = "raw" tela.readFile(folder .. "/" .. n)'] = "raw",
    ['tela.readFile("../far/" .. n .. ".pem")'] = "../far/1.pem",
  }) do
    it("warns if the game may compute the name of what is left out: " .. source, function()
      assert.matches(
        ("may read '%s', which is left out"):format(name),
        packWithLeftOut(source),
        1,
        true
      )
    end)
  end

  it("does not warn of a caption, or of paths that packed files explain", function()
    local source = 'print("level" .. n, "raw", "art/" .. n, n .. ".png")'
    assert.equal("", packWithLeftOut(source))
  end)

  it("brings back a secret or a dot-file only by its very name", function()
    local game <close> = project({
      ["g/main.lua"] = "",
      ["g/.telaignore"] = "!*\n!door.key",
      ["g/door.key"] = "",
      ["g/.git/config"] = "",
      ["g/id_rsa"] = "",
      ["g/deploy"] = "-----BEGIN OPENSSH " .. "PRIVATE KEY-----",
      ["g/old.exe"] = "",
      ["g/site/tela.js"] = "",
      ["g/site/NOTICES.txt"] = "",
      ["g/site/game-1.js"] = "",
      ["g/site/index.html"] = "",
    })
    game:sh("cd in/g/site && zip ../site.zip game-1.js index.html")
    game:pack()
    assert.equal("g/door.key\ng/main.lua\n", game:sh("unzip -Z1 out | grep '^g/[^.]'").out)
  end)
end)
