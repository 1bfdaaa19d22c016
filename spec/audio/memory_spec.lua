local listen = require("spec.audio.listen")
local shell = require("spec.support.shell")

describe("the memory of sound #memory", function()
  local folder = shell.sharedFolder(setup, teardown)

  -- Megabytes by which the process grows between frames `first` and `last`.
  local function growth(source, first, last)
    local measure = [[
      local function resident() return io.open("/proc/self/statm"):read("a"):match(" (%%d+)") / 256 end
      local before
      at(%d, function() before = resident() end)
      at(%d, function() print(resident() - before) end) ]]
    local arguments = { "--headless", "--frames", last, "--wav", "out.wav" }
    local result = listen.run(folder, measure:format(first, last) .. source, arguments)
    assert.same({ 0, "" }, { result.status, result.err })
    return tonumber(result.out)
  end

  it("stays small while long tracks load, cross over, seek and change their rate", function()
    listen.sox(folder, "-r 48000 -c 2 -n -b 16 long.flac synth 1 sine 440 pad 0 119") -- 23 MB
    local source = [[local a, b
      at(2, function() a, b = tela.loadMusic("long.flac"):play(), tela.loadMusic("long.flac") end)
      at(3, function() a.currentTime, a.playbackRate = 100, 1.5 a:fadeOut(1) b:fadeIn(1) end)]]
    assert.is_true(growth(source, 1, 6) < 5)
  end)

  for _, load in ipairs({ "loadSound", "loadMusic" }) do
    for _, ending in ipairs({ "playing:pause()", "playing:stop()", "playing.currentTime = 5.99" }) do
      it(("of %s is freed after %s"):format(load, ending), function()
        listen.sox(folder, "-r 44100 -c 2 -n -b 16 0.wav synth 1 sine 440 pad 0 5") -- 1 MB
        local source = [[local count, playing = 0
          tela.setInterval(function()
            if playing then %s end
            count = count + 1
            assert(os.rename(count - 1 .. ".wav", count .. ".wav"))
            playing = tela.%s(count .. ".wav")
            playing:play()
            collectgarbage()
          end, 16)]]
        local grown = growth(source:format(ending, load), 10, 50)
        assert(grown < 8, grown)
      end)
    end
  end
end)
