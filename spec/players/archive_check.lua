-- The archives that `./dev dist` makes, as a game maker gets them.
local input = require("spec.support.input_recording")
local packs = require("spec.players.packs")
local shell = require("spec.support.shell")

describe("the archive for Linux #archive", function()
  local folder = shell.sharedFolder(setup, teardown)

  local function tela(...)
    local command = { "env", "-i", "HOME=" .. folder.path, folder:file("my tela/tela"), ... }
    local result = shell.run(command, { cwd = folder.path, timeout = 300 })
    assert.equal(0, result.status, result.err)
    return result.out
  end

  setup(function()
    local script =
      [[mkdir "$0" && tar -C "$0" --strip-components=1 -xf build/dist/tela-*-linux-*.tar.gz]]
    assert.equal(0, shell.run({ "sh", "-c", script, folder:file("my tela") }).status)
  end)

  it("has the manual, and uses its own fonts", function()
    assert.matches("tela pack", folder:read("my tela/share/tela/docs/shipping.md"))
    local expected =
      shell.tela({ "--fonts" }).out:gsub("/[^\n]*/", folder:file("my tela/share/tela/fonts/"))
    assert.equal(expected, tela("--fonts"))
  end)

  it("makes a new game, and packs it for every target", function()
    tela("new", "stars")
    for _, runner in packs.targets() do
      tela("pack", "stars", runner.option, "-o", runner.output)
    end
    local play = { "--headless", "--seed", "1", "--frames", "90", "--hashes", "/dev/stdout" }
    local loose = tela("stars", table.unpack(play))
    assert.equal(90 * 17, #loose)
    assert.equal(loose, shell.run({ folder:file("game"), table.unpack(play) }).out)
  end)

  it("gives the frames of build/tela, loose and packed, with a file of every format", function()
    local game, run = folder:file("everything"), folder:file("run")
    packs.writeEverything(game)
    local played = folder:write("input", input(60))
    assert.equal(0, shell.tela({ game, "--headless", "--replay", played, "--record", run }).status)
    tela(game, "--headless", "--replay", run)
    tela("pack", game, "--portable", "-o", "packed")
    assert.equal(0, shell.run({ folder:file("packed"), "--headless", "--replay", run }).status)
  end)
end)

describe("the archive for Windows #archive", function()
  local runner = require("spec.players.windows_runner")
  local folder = shell.sharedFolder(setup, teardown)

  local function run(...)
    return runner.run({ folder:file("我的 tela/tela.exe"), ... }, { cwd = folder.path })
  end

  local function tela(...)
    local result = run(...)
    assert.equal(0, result.status, result.err)
    return result.out
  end

  setup(function()
    local script =
      [[unzip -q build/dist/tela-*-windows-*.zip -d "$0" && mv "$0"/tela-* "$0/我的 tela"]]
    assert.equal(0, shell.run({ "sh", "-c", script, folder.path }).status)
    tela("new", "游 戏\\星 星")
  end)

  local PLAY = { "--headless", "--seed", "1", "--frames", "90", "--hashes", "/dev/stdout" }

  it("plays a new game as build/tela does, loose and in a plain pack", function()
    local expected = shell.tela({ folder:file("游 戏/星 星"), table.unpack(PLAY) }).out
    assert.equal(90 * 17, #expected)
    assert.equal(expected, tela(".\\游 戏\\星 星\\", table.unpack(PLAY)))
    tela("pack", "游 戏\\星 星", "-o", "星.exe")
    assert.equal(expected, runner.run({ folder:file("星.exe"), table.unpack(PLAY) }).out)
  end)

  for target, other in packs.targets() do
    it("packs it for " .. target, function()
      local played, recording = folder:write("input", input(60)), folder:file("run")
      local game = folder:file("游 戏/星 星")
      shell.tela({ game, "--headless", "--replay", played, "--record", recording })
      tela("pack", "游 戏\\星 星", other.option, "-o", other.output)
      local result = other.replay(folder:file(other.output), recording, folder:file("hashes"))
      assert.same({ 0, "", 60 * 17 }, { result.status, result.err, #folder:read("hashes") })
    end)
  end

  it("says what tela test needs", function()
    local result = run("test")
    assert.equal(2, result.status)
    assert.matches("need busted.*WSL", result.err)
  end)
end)
