-- The band. An instrument turns a pitch and a length into a signal; drums ignore both.
local synth = require("lib.synth")

local play, mix = synth.play, synth.mix
local instruments = {}

---@alias Instrument fun(pitch: number, length: number): Signal

---@param voice Voice
---@param detune? number adds a second voice at this ratio, for a chorus
---@return Instrument
local function patch(voice, detune)
  return function(pitch, length)
    voice.pitch, voice.length = pitch, length
    local signal = play(voice)
    if detune then
      voice.pitch = pitch * detune
      synth.add(signal, play(voice), 0.003, 0.6)
    end
    return signal
  end
end

-- stylua: ignore start
instruments.flute = patch({ wave = "sine", fm = { 1, 0.8, 0.5 }, vibrato = { 5, 0.004 }, attack = 0.04,
  decay = 0.5, sustain = 0.7, release = 0.15 })
instruments.bell = patch({ wave = "sine", fm = { 3, 1.1, 0.12 }, decay = 0.22, release = 0.35 })
instruments.marimba = patch({ wave = "sine", fm = { 4, 1.3, 0.02 }, decay = 0.11, release = 0.15 })
instruments.harp = patch({ wave = "triangle", fm = { 2, 0.7, 0.1 }, decay = 0.35, release = 0.5 })
instruments.piano = patch({ wave = "sine", fm = { 1, 1.8, 0.25 }, decay = 0.4, release = 0.08 })
instruments.chip = patch({ wave = "pulse", duty = 0.25, vibrato = { 6, 0.005 }, lowpass = 5000, decay = 0.15,
  sustain = 0.55, release = 0.05 })
instruments.brass = patch({ wave = "saw", vibrato = { 5.5, 0.003 }, lowpass = { 2000, 4200, 3000, 2200 },
  attack = 0.012, decay = 0.2, sustain = 0.7, release = 0.07 }, 1.004)
instruments.pluck = patch({ wave = "pulse", lowpass = { 4500, 700 }, resonance = 1.5, decay = 0.08, release = 0.04 })
instruments.strings = patch({ wave = "saw", lowpass = 1300, attack = 0.2, release = 0.4 }, 1.006)
instruments.softBass = patch({ wave = "triangle", fm = { 1, 0.9, 0.15 }, attack = 0.006, decay = 0.5, sustain = 0.3,
  release = 0.06 })
instruments.sawBass = patch({ wave = "saw", lowpass = { 1700, 500, 280 }, resonance = 1.8, drive = 1.5, decay = 0.15,
  sustain = 0.5 })
-- stylua: ignore end

---@return Signal
function instruments.kick()
  return play({ wave = "sine", pitch = { 210, 70, 50, 44 }, length = 0.16, decay = 0.07, drive = 2 })
end

---@return Signal
function instruments.snare()
  return mix({
    { play({ wave = "noise", highpass = 1100, lowpass = 7000, length = 0.17, decay = 0.05 }) },
    { play({ wave = "triangle", pitch = { 250, 170 }, length = 0.09, decay = 0.035 }), gain = 0.8 },
  })
end

---@return Signal
function instruments.hat()
  return play({ wave = "noise", highpass = 6500, length = 0.05, decay = 0.014 })
end

---@return Signal
function instruments.shaker()
  return play({ wave = "noise", bandpass = 6000, attack = 0.015, length = 0.09, decay = 0.025 })
end

---@return Signal
function instruments.cymbal()
  return play({ wave = "noise", highpass = 4200, length = 0.9, decay = 0.3, release = 0.2 })
end

return instruments
