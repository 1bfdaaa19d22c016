local listen = require("spec.sound.listen")
local shell = require("spec.support.shell")

describe("the audio device", function()
  local folder
  before_each(function()
    folder = shell.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  local function was_opened()
    return shell.run({ "test", "-e", folder:file("device.raw") }).status == 0
  end

  it("stays closed until a game has a sound", function()
    assert.equal(0, listen.run(folder, "", { "--frames=2" }, listen.disk()).status)
    assert.is_false(was_opened())
    listen.run(folder, "flat(0.5, 1)", { "--frames=2" }, listen.disk())
    assert.is_true(was_opened())
  end)

  it("stays closed for a headless game and for a spec", function()
    local arguments = { "--frames=2", "--headless" }
    assert.equal(0, listen.run(folder, "flat(0.5, 1):play()", arguments, listen.disk()).status)
    folder:write("spec.lua", 'require("tela") require("tela.test").load("main.lua"):step(2)')
    local options = { cwd = folder.path, env = listen.disk() }
    assert.equal(0, shell.tela({ "spec.lua", "--frames=2" }, options).status)
    assert.is_false(was_opened())
  end)

  it("may be missing: one line on stderr, the right duration, the same frames", function()
    local source = [[
      local ctx, sound = tela.createWindow({ width = 64, height = 8 }):getContext("2d"), flat(0.5, 0.05)
      sound:play()
      tela.setInterval(function() ctx:fillRect(sound.currentTime * 999, 0, 1, sound.ended and 8 or 4) end, 1)
      print(sound.duration)]]
    -- With no configuration ALSA finds no card, and complains at length.
    local env = {
      SDL_VIDEODRIVER = "dummy",
      SDL_AUDIODRIVER = "alsa",
      ALSA_CONFIG_PATH = folder:write("alsa", ""),
    }
    local result = listen.run(folder, source, { "--frames=6", "--hashes=silent" }, env)
    assert.same({ 0, "0.05\n" }, { result.status, result.out })
    assert.matches("^tela: no audio device[^\n]*\n$", result.err)
    listen.run(folder, source, { "--frames=6", "--hashes=heard" }, listen.disk())
    assert.equal(folder:read("heard"), folder:read("silent"))
  end)

  for name, tolerance in pairs({ ["loop.wav"] = 0.001, ["loop.ogg"] = 0.02 }) do
    it("gets " .. name .. " streamed in a loop with no seam", function()
      listen.sox(folder, "-r 44100 -n -b 16 " .. name .. " synth 0.1 sine 200 vol 0.5")
      local left =
        listen.device(folder, ("tela.loadMusic(%q):play({ loop = true })"):format(name), 36)
      assert.near(0.5, listen.level(left, 200, 1, 3 * 4410), 0.01)
      assert.is_true(listen.roughness(left, 200, 3, 3 * 4410) < tolerance)
    end)
  end

  it("gets the whole of a sound that is shorter than a frame", function()
    local left = listen.device(folder, "flat(0.25, 0.01):play()", 15)
    assert.same({ 0.25, 0.25 }, { listen.range(left, 1, 441) })
    assert.same({ 0, 0 }, { listen.range(left, 442, #left) })
  end)

  it("gets music back in step after a stall", function()
    local left = listen.device(
      folder,
      [[tela.createSound(function(t) return t / 4 end, { duration = 4 }):saveAs("ramp.wav")
        tela.loadMusic("ramp.wav"):play()
        at(3, function() os.execute("sleep 0.9") end)]],
      24
    )
    local _, furthest = listen.range(left, 1, #left)
    local last = #left
    while left[last] == 0 do
      last = last - 1
    end
    assert.is_true(furthest * 4 > 0.7)
    assert.near(24 / 60, left[last] * 4, 0.25)
  end)

  it("falls silent when the game ends, though the program goes on", function()
    folder:write(
      "library.lua",
      [[local tela = require("tela")
      tela.createSound({ 0.5 }):play({ loop = true })
      tela.run({ frames = 9 })
      os.execute("sleep 0.2")]]
    )
    local env = listen.disk()
    env.LUA_CPATH = shell.build .. "/?.so"
    assert.equal(0, shell.run({ "lua5.4", "library.lua" }, { cwd = folder.path, env = env }).status)
    local left = listen.heard(folder)
    assert.same({ 0, 0.5 }, { listen.range(left, 1, #left) })
    assert.same({ 0, 0 }, { listen.range(left, #left - 1000, #left) })
  end)
end)
