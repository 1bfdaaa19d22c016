local picture = require("spec.support.picture")
local shell = require("spec.support.shell")
local tela = require("tela")

local NO_DISPLAY = { DISPLAY = false, WAYLAND_DISPLAY = false, SDL_VIDEODRIVER = false }
local FOREVER = "local function frame() tela.requestAnimationFrame(frame) end frame() "

local function expect(status, pattern, result)
  assert.matches(pattern, result.err)
  assert.equal(status, result.status)
end

describe("the command line", function()
  it("has help and a version", function()
    assert.matches("^usage: tela .*%-%-headless", shell.tela({ "--help" }).out)
    assert.equal("tela " .. tela.version .. "\n", shell.tela({ "--version" }).out)
  end)

  it("refuses a wrong call with status 2 and one line", function()
    expect(2, "^tela: no game given[^\n]*\n$", shell.tela({}))
    expect(2, "^tela: unknown option '%-%-fast'[^\n]*\n$", shell.tela({ "--fast", "x" }))
    expect(2, "^tela: cannot find the game 'absent'[^\n]*\n$", shell.tela({ "absent" }))
    expect(2, "has no main.lua", shell.tela({ "docs" }))
    expect(2, "%-%-frames needs a value", shell.tela({ "x", "--frames" }))
    expect(
      2,
      "%-%-threads takes a whole number from 1 to 256, not '0'",
      shell.tela({ "x", "--threads=0" })
    )
    expect(2, "put a game's own arguments after %-%-", shell.tela({ "x", "easy" }))
    expect(2, "TELA_SIMD must be", shell.play("", {}, { env = { TELA_SIMD = "sse9" } }))
    expect(2, "TELA_THREADS must be", shell.play("", {}, { env = { TELA_THREADS = "many" } }))
  end)

  it("says so when there is no display", function()
    local folder <close> = shell.folder({ ["main.lua"] = "" })
    expect(2, "no display.*%-%-headless", shell.tela({ folder.path }, { env = NO_DISPLAY }))
  end)

  it("passes on what follows --", function()
    assert.equal(
      "main.lua\t--seed\ttwo words\t2\n",
      shell.play("print(arg[0], ..., arg[2], select('#', ...))", { "--", "--seed", "two words" }).out
    )
  end)

  it("ends a headless game when nothing is pending, or after --frames", function()
    assert.equal(
      "100.00000011921\n",
      shell.play(
        "tela.setTimeout(function() print(tela.now()) end, 100) tela.clearInterval(tela.setInterval(print, 9))"
      ).out
    )
    local result = shell.play(
      FOREVER .. "tela.setInterval(function() io.write('.') end, 1000 / 60)",
      { "--frames", "7" }
    )
    assert.same({ 0, "......." }, { result.status, result.out })
    assert.equal(9, shell.play(FOREVER .. "tela.setTimeout(tela.quit, 50, 9)").status)
  end)

  it("repeats math.random for a seed, and not without one", function()
    local function draw(...)
      return shell.play("print(math.random(1 << 60))", { ... }).out
    end
    assert.equal(draw("--seed", "-3"), draw("--seed", "-3"))
    assert.are_not.equal(draw("--seed", "1"), draw("--seed", "2"))
    assert.are_not.equal(draw(), draw())
  end)

  it("saves the last frame over its background, and a hash for each frame", function()
    local folder <close> = shell.folder()
    local source = [[
      local ctx = tela.createWindow({ width = 4, height = 2, background = "blue" }):getContext("2d")
      tela.setTimeout(function() ctx.fillStyle = "red" ctx:fillRect(0, 0, 1, 1) end, 40)
    ]]
    shell.play(
      source,
      { "--frames", "4", "--screenshot", folder:file("a.png"), "--hashes", folder:file("h") }
    )
    local ctx = picture.context(4, 2)
    ctx:drawImage(tela.loadImage(folder:file("a.png")), 0, 0)
    picture.expect({ 255, 0, 0, 255 }, ctx, 0, 0)
    picture.expect({ 0, 0, 255, 255 }, ctx, 3, 1)
    local a, b, c, d = folder:read("h"):match("^(%x+)\n(%x+)\n(%x+)\n(%x+)\n$")
    assert.same({ true, false, true }, { a == b, b == c, c == d })
  end)
end)

describe("an error in a game", function()
  it("names the file and line, with status 1", function()
    expect(1, "^tela: main.lua:2: unexpected symbol near '='\n", shell.play("\n= 1"))
    expect(
      1,
      "^tela: main.lua:2: NotFoundError: cannot find 'no.png'",
      shell.play("\ntela.loadImage('no.png')")
    )
    expect(
      1,
      "^tela: main.lua:1: EncodingError: cannot load the image 'main.lua'",
      shell.play("tela.loadImage('main.lua')")
    )
    expect(1, "^tela: main.lua:1: the game raised a table\n", shell.play("error({})"))
    expect(
      1,
      "^tela: main.lua:1: stack overflow",
      shell.play("local function f() return 1 + f() end f()")
    )
    expect(1, "did you mean 'createWindow'", shell.play("tela.createwindow()"))
  end)

  it("says what to write for JavaScript's syntax", function()
    expect(1, "main.lua:3: .*write x = x %+ 1%)\n", shell.play("\r\n\r\nscore += 1"))
    expect(1, "write ~= for !=", shell.play("\nif a != 1 then end"))
    expect(1, "fields take =", shell.play("\nlocal t = { x: 1 }"))
    expect(1, "near '='\n", shell.play('\n= "a != b" -- c += 1'))
  end)

  it("is placed in a chunk whose name is empty", function()
    local result = shell.play([[tela.setTimeout(load("error('boom', 0)", ""))]])
    expect(1, '^tela: boom\n  %[string ""%]:1: in the main chunk\n', result)
  end)

  it("has a traceback free of tela's own frames", function()
    local result = shell.play([[
      local function explode() error("boom") end
      tela.tween({ x = 0 }, { x = 1 }, { onComplete = function() explode() end })
    ]])
    expect(
      1,
      "^tela: main.lua:1: boom\n  main.lua:1: in explode\n  main.lua:2: in onComplete\n",
      result
    )
    assert.not_matches("tela/", result.err)
  end)

  it("does not keep Ctrl-C from stopping a stuck loop, with or without a window", function()
    local folder <close> = shell.folder({
      ["main.lua"] = [[local tela = require("tela") tela.createWindow()
        tela.setTimeout(function() io.popen("kill -INT $PPID") while true do end end, 50)]],
    })
    for _, mode in ipairs({ "--headless", "--seed=1" }) do
      local command = ("env --default-signal=INT %s/tela %s main.lua; echo $?"):format(
        shell.quote(shell.build),
        mode
      )
      assert.equal(
        "130\n",
        shell.run(
          { "bash", "-c", command },
          { cwd = folder.path, env = { SDL_VIDEODRIVER = "dummy" } }
        ).out
      )
    end
  end)
end)

describe("the library", function()
  local function lua(source)
    local env = {
      LUA_CPATH = shell.build .. "/?.so;;",
      DISPLAY = false,
      WAYLAND_DISPLAY = false,
      SDL_VIDEODRIVER = false,
    }
    return shell.run({ "lua5.4", "-e", source }, { env = env })
  end

  it("defines no globals, and needs no display until it runs a window", function()
    local result = lua([[
      setmetatable(_G, { __newindex = function(_, name) error("global " .. name) end })
      local tela = require("tela")
      require("tela.test")
      tela.createWindow()
      tela.setTimeout(tela.quit, 100, 5)
      print(tela.run({ headless = true }), tela.now(), pcall(tela.run))
    ]])
    assert.matches("^5\t100%.00000011921\tfalse\t.*no display", result.out)
  end)

  it("exits cleanly with drawing still under way", function()
    for _ = 1, 5 do
      local result = lua([[
        local ctx = require("tela").createCanvas(1000, 1000):getContext("2d")
        ctx.globalAlpha = 0.5
        for _ = 1, 700 do ctx:fillRect(0, 0, 1000, 1000) end
      ]])
      assert.same({ 0, "" }, { result.status, result.err })
    end
  end)
end)

describe("Lua's warn", function()
  it("writes to stderr between @on and @off", function()
    local result = shell.play('warn("a") warn("@on") warn("b", "c") warn("@off") warn("d")')
    assert.equal("Lua warning: bc\n", result.err)
  end)
end)
