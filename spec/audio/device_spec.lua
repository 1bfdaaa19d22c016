local listen = require("spec.audio.listen")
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

  for name, tolerance in pairs({ ["44100.ogg"] = 0.02, ["48000.flac"] = 0.001 }) do
    it("gets " .. name .. " streamed in a loop with no seam", function()
      listen.sox(
        folder,
        ("-r %s -n -b 16 %s synth 0.1 sine 200 vol 0.5"):format(name:match("%d+"), name)
      )
      local left =
        listen.device(folder, ("tela.loadMusic(%q):play({ loop = true })"):format(name), 36)
      assert.near(0.5, listen.level(left, 200, 1, 3 * 4410), 0.01)
      assert.is_true(listen.roughness(left, 200, 32, 3 * 4410) < tolerance)
    end)
  end

  it("gets the whole of a sound that is shorter than a frame", function()
    local left = listen.device(folder, "flat(0.25, 0.01):play()", 15)
    assert.same({ 0.25, 0.25 }, { listen.range(left, 1, 441) })
    assert.same({ 0, 0 }, { listen.range(left, 442, #left) })
  end)

  -- Each sample tells its own time.
  local function make_ramp()
    require("tela")
      .createSound(function(t)
        return t / 4
      end, { duration = 4 })
      :saveAs(folder:file("ramp.wav"))
    listen.sox(folder, "ramp.wav ramp.flac")
  end

  local function last_heard(samples)
    local last = #samples
    while samples[last] == 0 do
      last = last - 1
    end
    return last
  end

  it("gets streamed music once, at its volume and pan", function()
    listen.sox(folder, "-r 44100 -n -b 16 a.flac synth 0.1 square 1 vol 0.5")
    local left =
      listen.device(folder, 'tela.loadMusic("a.flac"):play({ volume = 0.5, pan = 0.5 })', 18)
    assert.equal(4410, last_heard(left))
    assert.near(0.125, left[1], 1e-4)
    assert.near(0.125, left[4410], 1e-4)
  end)

  it("gets streamed music that seeks and pauses without a click", function()
    make_ramp()
    local left = listen.device(
      folder,
      [[local m = tela.loadMusic("ramp.flac"):play()
      at(5, function() m.currentTime = 2.5 end)
      at(10, function() m:pause() end) at(14, function() m:play() end) at(20, function() m:stop() end)]],
      26
    )
    assert.near(2.7, select(2, listen.range(left, 1, #left)) * 4, 0.2)
    assert.is_true(listen.roughness(left, 0, 1, #left) < 0.005)
    assert.equal(0, left[#left])
  end)

  for change, levels in pairs({
    ["a:stop() b:play()"] = { [200] = 0, [500] = 0.25 },
    ["b:play()"] = { [200] = 0.25, [500] = 0.25 },
    ["a.playbackRate = 2"] = { [200] = 0, [400] = 0.25 },
  }) do
    it("gets the right music after " .. change, function()
      listen.sox(folder, "-r 44100 -n a.ogg synth 2 sine 200 vol 0.25")
      listen.sox(folder, "-r 44100 -n b.ogg synth 2 sine 500 vol 0.25")
      local source =
        'local a, b = tela.loadMusic("a.ogg"):play(), tela.loadMusic("b.ogg") at(4, function() %s end)'
      local left = listen.device(folder, source:format(change), 24)
      for hertz, level in pairs(levels) do
        assert.near(level, listen.level(left, hertz, last_heard(left) - 4410, 4410), 0.02)
      end
    end)
  end

  it("gets a windowed game's music, and none of a spec's in the same process", function()
    listen.sox(folder, "-r 44100 -n -b 16 a.flac synth 2 square 0.1 vol 0.25")
    folder:write("spec.lua", 'require("tela").loadMusic("a.flac"):play()')
    local left = listen.device(
      folder,
      [[local function spec() require("tela.test").load("spec.lua"):step(2) end
      spec() tela.loadMusic("a.flac"):play() at(4, spec)]],
      12
    )
    local least, most = listen.range(left, 1, 4410)
    assert.near(0.25, least, 1e-4)
    assert.near(0.25, most, 1e-4)
  end)

  it("gets music that plays once back in step after a stall", function()
    make_ramp()
    local left = listen.device(
      folder,
      [[tela.loadMusic("ramp.flac"):play()
        at(3, function() os.execute("sleep 0.9") end)]],
      24
    )
    local _, furthest = listen.range(left, 1, #left)
    assert.is_true(furthest * 4 > 0.7)
    assert.near(24 / 60, left[last_heard(left)] * 4, 0.25)
  end)

  -- These drift as far in a second or two as a 59.94 Hz display does in six minutes.
  for name, delay in pairs({ fast = 7, slow = 16 }) do
    it("gets music without a jump if its clock runs " .. name, function()
      make_ramp()
      local left = listen.device(folder, 'tela.loadMusic("ramp.flac"):play()', 80, delay)
      local last = last_heard(left) - 300
      for i = 2, last do
        assert(math.abs(left[i] - left[i - 1]) < 1e-4, "a jump at sample " .. i)
      end
      local gained = left[last] * 4 - last / listen.RATE -- it gives way, but only a little
      local share = gained * (name == "fast" and -1 or 1) / (last / listen.RATE)
      assert(share > 0.0002 and share < 0.005, share)
    end)
  end

  it("gets looping music without a jump or a gap through a stall", function()
    make_ramp()
    local left = listen.device(
      folder,
      [[tela.loadMusic("ramp.flac"):play({ loop = true })
        at(3, function() os.execute("sleep 0.7") end)]],
      12
    )
    local last = last_heard(left) - 300
    assert.is_true(left[last] * 4 > 0.6)
    assert.is_true(listen.roughness(left, 0, 1, last) < 2e-4)
    assert.near(last / listen.RATE, left[last] * 4, 0.01)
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
