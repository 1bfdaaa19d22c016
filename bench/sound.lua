-- The share of one core that mixing 64 voices takes. It fails at 2% or more.
--
--   build/tela --headless --wav /dev/null bench/sound.lua
--
-- A headless game mixes only for --wav, so the figure includes the conversion to 16 bits.
local tela = require("tela")

local VOICES, ROUNDS, SECONDS, BUDGET = 64, 5, 4, 2

for i = 1, VOICES do
  local sound = tela.createSound(function(time)
    return math.sin(time * 99 * i) / 8, math.cos(time * 99 * i) / 8
  end, { duration = 0.5, sampleRate = i % 2 == 0 and 48000 or 44100, channels = i % 2 + 1 })
  sound:play({ loop = true, playbackRate = 0.5 + 1.5 * i / VOICES, pan = 2 * i / VOICES - 1 })
end

local best, rounds, started = math.huge, 0, os.clock()
tela.setInterval(function()
  best = math.min(best, (os.clock() - started) / SECONDS * 100)
  rounds, started = rounds + 1, os.clock()
  if rounds == ROUNDS then
    assert(best > 0.05, "nothing was mixed: run this with --headless --wav /dev/null")
    print(("%d voices: %.2f%% of a core"):format(VOICES, best))
    tela.quit(best < BUDGET and 0 or 1)
  end
end, SECONDS * 1000)
