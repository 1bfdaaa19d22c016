-- bark.wav    two barks
-- action.wav  a springy whoosh, for a change of state
local effects = require("lib.effects")
local synth = require("lib.synth")

---A rough voice that leaps and falls, heard through a mouth that opens and closes.
---@param pitch number
---@return Signal
local function bark(pitch)
  local throat = synth.mix({
    {
      synth.play({
        wave = "saw",
        pitch = { pitch * 0.6, pitch * 1.1, pitch, pitch * 0.75, pitch * 0.5 },
        vibrato = { 70, 0.1 },
        attack = 0.015,
        length = 0.09,
        release = 0.09,
      }),
    },
    { synth.play({ wave = "noise", attack = 0.01, length = 0.16, decay = 0.06 }), gain = 0.9 },
  })
  local function formant(sweep)
    return synth.filter(synth.add({}, throat), "bandpass", sweep, 3.5)
  end
  return synth.mix({
    { formant({ 400, 850, 700, 450, 320 }) },
    { formant({ 900, 1550, 1300, 950, 750 }), gain = 0.9 },
    { formant(2600), gain = 0.3 },
  })
end

synth.saveEffect(
  "dog/bark.wav",
  synth.reverb(synth.mix({ { bark(430) }, { bark(385), at = 0.23 } }), 0.15, 0.25)
)

local spring = synth.play({
  wave = "triangle",
  pitch = { 190, 420, 520 },
  vibrato = { 24, 0.08 },
  length = 0.24,
  decay = 0.09,
})
synth.saveEffect(
  "dog/action.wav",
  synth.add(spring, effects.whoosh({ 500, 2600 }, 0.2), 0, 0.7),
  -3
)
