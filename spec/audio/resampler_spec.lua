local listen = require("spec.audio.listen")
local shell = require("spec.support.shell")

describe("resampling", function()
  local folder = shell.sharedFolder(setup, teardown)
  local FIRST, COUNT = 1471, 2205

  -- Plays a tone at `share` of its own Nyquist frequency. Gives the level at which it is heard,
  -- and that of all else together, both in dB of the original.
  local function measure(rate, speed, share)
    local hertz = rate / 2 * share
    local source = [[tela.createSound(function(t) return 0.9 * math.sin(2 * math.pi * %.9f * t) end,
      { duration = %f, sampleRate = %d }):play({ playbackRate = %f })]]
    local left = listen.wav(folder, source:format(hertz, 0.1 * speed, rate, speed), 5)
    local heard = hertz * speed
    local level = heard < listen.RATE / 2 and listen.level(left, heard, FIRST, COUNT) or 0
    local rest = listen.residue(left, level > 0 and heard or nil, FIRST, COUNT)
    return 20 * math.log(level / 0.9, 10), 20 * math.log(rest / 0.9, 10)
  end

  for _, case in ipairs({
    { 8000, 1 },
    { 22050, 1 },
    { 48000, 1 },
    { 96000, 1 },
    { 44100, 0.0625 },
    { 44100, 0.99 },
    { 44100, 1.01 },
    { 44100, 1.5 },
    { 11025, 7 },
    { 384000, 16 },
  }) do
    local rate, speed = table.unpack(case)
    it(("adds nothing above -50 dB to %d Hz at a rate of %g"):format(rate, speed), function()
      local top = math.min(1, listen.RATE / rate / speed) -- the highest share that can be heard
      assert.near(0, measure(rate, speed, 0.7 * top), 0.3)
      for _, share in ipairs({ 0.3 * top, 0.8 * top, 0.97 * top, math.min(0.99, 1.02 * top), 0.9 }) do
        local _, rest = measure(rate, speed, share)
        assert(rest < -50, ("%.1f dB at a share of %g"):format(rest, share))
      end
    end)
  end
end)
