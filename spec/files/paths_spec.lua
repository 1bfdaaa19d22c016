local inEachForm = require("spec.formats.forms")
local shell = require("spec.support.shell")

describe("a game's files", function()
  inEachForm(describe, function(run)
    it("are found however the path is written", function()
      local result = run({
        ["main.lua"] = [[
          local tela = require("tela")
          for _, path in ipairs({ "a.txt", "./a.txt", "sub/../a.txt", "nowhere/../a.txt", "sub//b",
            ".\\sub\\b", "我的 文件/图.txt", "empty", "../beside.txt", "sub/../../beside.txt" }) do
            io.write(tela.readFile(path), ",")
          end
          tela.createCanvas(3, 2):saveAs("made.png")
          assert(tela.loadImage("./made.png") == tela.loadImage("sub/../made.png"))
          for _, path in ipairs(tela.getFilesRead()) do io.write(path:match("[^/]*$"), " ") end
          tela.storage.setItem("a", 1)
        ]],
        ["a.txt"] = "a\0\r\n",
        ["sub/b"] = "b",
        ["我的 文件/图.txt"] = "c",
        ["empty"] = "",
        ["../beside.txt"] = "d",
      })
      assert.equal("", result.err)
      local read = "main.lua a.txt b 图.txt empty beside.txt made.png "
      assert.equal(("a\0\r\n,"):rep(4) .. "b,b,c,,d,d," .. read, result.out)
      assert.equal("game\n", result.saves)
    end)

    it("include the games that it launches", function()
      local result = run({
        ["main.lua"] = 'require("tela").launch("levels/one")',
        ["levels/one/main.lua"] = 'print(require("tela").readFile("a"))',
        ["levels/one/a"] = "inside",
      })
      assert.equal("inside\n", result.out, result.err)
    end)

    it("are suggested when nearly named", function()
      local result = run({
        ["main.lua"] = [[
          for _, path in ipairs({ "art/Hero.PNG", "ART/hero.png", "art/heor.png", "art/hero.jpeg",
            "art/hero", "atr/hero.png", "É.txt", "art/dragon.png", "art", "/dev/zero" }) do
            local _, message = pcall(require("tela").readFile, path)
            print(message:match("did you mean '(.*)'") or message:match("main.lua:%d+: (.*)"))
          end
        ]],
        ["art/hero.png"] = "",
        ["art/zero.png"] = "",
        ["e\u{301}.txt"] = "",
      })
      local expected = ("art/hero.png\n"):rep(6)
        .. "e\u{301}.txt\n"
        .. "NotFoundError: cannot find 'art/dragon.png' %(looked for [^\n]+/art/dragon.png[^\n]*%)\n"
        .. "NotFoundError: 'art' is a folder, not a file\n"
        .. "NotFoundError: '/dev/zero' is a device or a pipe, not a file\n"
      assert.matches("^" .. expected .. "$", result.out)
    end)
  end)

  it("include assets/NAME for a game at scripts/NAME, and the error names both", function()
    local folder <close> = shell.folder({ ["scripts/x/main.lua"] = "", ["assets/x/a.txt"] = "a" })
    require("tela")
    local tela = require("tela.test").load(folder:file("scripts/x")).tela
    assert.equal("a", tela.readFile("./a.txt"))
    assert.equal("a", tela.readFile(folder:file("assets/x/a.txt")))
    assert.error_matches(function()
      tela.readFile("A.txt")
    end, "scripts/x/A.txt and .*assets/x/A.txt%); did you mean 'a.txt'")
  end)

  it("stay apart for two archives, and follow an archive that changes", function()
    local folder <close> = shell.folder()
    local function load(name, text)
      folder:write("main.lua", "return '" .. text .. "'")
      shell.run({ "zip", "-q", name, "main.lua" }, { cwd = folder.path })
      require("tela")
      return require("tela.test").load(folder:file(name))
    end
    local one, two = load("1.zip", "one"), load("2.zip", "two")
    assert.same({ "return 'one'", "two" }, { one.tela.readFile("main.lua"), two.exports })
    assert.equal("three", load("1.zip", "three").exports)
  end)

  it("are refused if an archive has them damaged", function()
    local folder <close> = shell.folder({
      ["main.lua"] = [[local read = require("tela").readFile print(read("link")) print(read("b"))]],
      a = "whole",
      b = "100 lives",
    })
    local options = { cwd = folder.path }
    for _, zip in ipairs({ "zip", "zip -fz" }) do
      shell.run("rm -f g.zip; ln -sf a link; " .. zip .. " -q0y g.zip main.lua a b link", options)
      folder:write("g.zip", (folder:read("g.zip"):gsub("100 lives", "900 lives")))
      local result = shell.tela({ "--headless", "g.zip" }, options)
      assert.equal("whole\n", result.out)
      assert.matches("NotReadableError: cannot read 'g.zip/b': .*checksum", result.err)
    end
  end)

  it("give the cause when an archive is no game", function()
    local folder <close> = shell.folder({ ["a/main.lua"] = "", ["b/main.lua"] = "print(1)" })
    local options = { cwd = folder.path }
    shell.run("zip -qr two.zip a b && zip -qr -P word locked.zip b", options)
    folder:write("cut.zip", folder:read("two.zip"):sub(1, 100))
    for name, cause in pairs({ two = "no main.lua", cut = "cut short", locked = "password" }) do
      assert.matches(cause, shell.tela({ "--headless", name .. ".zip" }, options).err)
    end
  end)
end)

describe("an archive", function()
  local READ =
    'local read = require("tela").readFile for _, path in ipairs(arg) do io.write(read(path), ",") end'

  local function play(folder, line, ...)
    assert.equal(0, shell.run(line, { cwd = folder.path }).status)
    return shell.tela(
      { "--headless", "g.zip", "--", ... },
      { cwd = folder.path, env = { HOME = false } }
    )
  end

  it("is read with a comment, in zip64, from a stream, and after other bytes", function()
    local folder <close> =
      shell.folder({ ["main.lua"] = READ, ["art/a"] = ("a"):rep(99), ["art.b"] = "b" })
    for _, make in ipairs({
      "echo note | zip -qrz z.zip main.lua art art.b",
      "zip -qr -fz z.zip main.lua art art.b",
      "zip -qr - main.lua art art.b | cat > z.zip",
    }) do
      for _, prefix in ipairs({ "/dev/null", "/bin/sh" }) do
        local result = play(
          folder,
          ("rm -f z.zip; %s; cat %s z.zip > g.zip"):format(make, prefix),
          "art/a",
          "art.b"
        )
        assert.equal(("a"):rep(99) .. ",b,", result.out, result.err)
      end
    end
  end)

  it("follows links, but not round in a circle", function()
    local folder <close> = shell.folder({ ["main.lua"] = READ, ["x/a"] = "a" })
    local line = "ln -s ../x/a x/b; ln -s x/b c; ln -s loop loop; zip -qry g.zip ."
    local result = play(folder, line, "c", "loop")
    assert.equal("a,", result.out)
    assert.matches("cannot find 'loop'", result.err)
  end)

  it("names a method of compression that it cannot read", function()
    local folder <close> = shell.folder({ ["main.lua"] = (" "):rep(999) })
    assert.matches(
      "method 12; zip it again with Deflate",
      play(folder, "zip -qZ bzip2 g.zip main.lua").err
    )
  end)

  it("is a plain file to a game that is not in it", function()
    local folder <close> = shell.folder({ a = "inside" })
    shell.run("zip -q a.zip a", { cwd = folder.path })
    local tela = require("tela")
    assert.matches("^PK", tela.readFile(folder:file("a.zip")))
    assert.error_matches(function()
      tela.readFile(folder:file("a.zip/a"))
    end, "NotFoundError")
  end)

  it("gives the right bytes or an error, whichever byte is damaged", function()
    local text = ("level "):rep(20)
    local folder <close> =
      shell.folder({ ["main.lua"] = 'return require("tela").readFile("a")', a = text })
    shell.run("zip -qX -fz g.zip main.lua a", { cwd = folder.path })
    require("tela")
    local whole, refused = folder:read("g.zip"), 0
    for at = 1, #whole do
      local path = folder:write(
        at .. ".zip",
        whole:sub(1, at - 1) .. string.char(whole:byte(at) ~ 0x55) .. whole:sub(at + 1)
      )
      local loaded, game = pcall(require("tela.test").load, path)
      refused = refused + (loaded and 0 or 1)
      assert.equal(text, loaded and game.exports or text)
    end
    assert.is_true(refused > #whole / 3 and refused < #whole)
  end)
end)
