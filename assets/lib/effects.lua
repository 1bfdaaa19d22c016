-- Families of sound effect that several games use, each in its own size or key.
local synth = require("lib.synth")

local play, mix = synth.play, synth.mix
local effects = {}

---A crack, a thump and a rumble.
---@param length number
---@param brightness number where its roar starts, in hertz
---@return Signal
function effects.explosion(length, brightness)
  local roar = { brightness, brightness / 4, brightness / 9, 120 }
  local decay = length / 3.5
  return mix({
    { play({ wave = "noise", length = 0.04, decay = 0.012 }), gain = 0.6 },
    { play({ wave = "noise", lowpass = roar, drive = 4, length = length, decay = decay }) },
    {
      play({ wave = "noise", pitch = { 900, 60 }, lowpass = 2500, length = length, decay = decay }),
      gain = 0.35,
    },
    {
      play({ wave = "sine", pitch = { 150, 55, 38 }, length = length / 2, decay = decay / 2 }),
      gain = 0.7,
    },
  })
end

---A falling zap with a click at its start.
---@param wave "triangle"|"saw"|"pulse"
---@param pitch number
---@param length number
---@return Signal
function effects.laser(wave, pitch, length)
  local fall = { pitch, pitch / 2.5, pitch / 5 }
  return mix({
    {
      play({
        wave = wave,
        pitch = fall,
        lowpass = { 7000, 1500 },
        length = length,
        decay = length / 2.5,
      }),
    },
    { play({ wave = "noise", highpass = 3000, length = 0.015, decay = 0.006 }), gain = 0.4 },
  })
end

---A tap on wood.
---@param pitch number
---@return Signal
function effects.knock(pitch)
  return mix({
    {
      play({ wave = "sine", pitch = { pitch * 1.15, pitch, pitch }, length = 0.11, decay = 0.03 }),
    },
    { play({ wave = "sine", pitch = pitch * 2.76, length = 0.05, decay = 0.012 }), gain = 0.5 },
    { play({ wave = "noise", bandpass = pitch * 4, length = 0.02, decay = 0.005 }), gain = 0.7 },
  })
end

---Air rushing past.
---@param sweep number[] the pitches that it passes through
---@param length number
---@return Signal
function effects.whoosh(sweep, length)
  local half = length / 2
  return play({
    wave = "noise",
    bandpass = sweep,
    resonance = 2,
    attack = half,
    length = half,
    release = half,
  })
end

---A bubble bursting.
---@param pitch number
---@return Signal
function effects.pop(pitch)
  return play({
    wave = "sine",
    pitch = { pitch, pitch * 2.4 },
    fm = { 2, 0.6, 0.03 },
    length = 0.08,
    decay = 0.04,
  })
end

---A blow to the body.
---@param pitch number
---@param length number
---@return Signal
function effects.blow(pitch, length)
  local fall = { pitch, pitch / 4 }
  return mix({
    {
      play({
        wave = "pulse",
        pitch = fall,
        vibrato = { 32, 0.12 },
        lowpass = 1800,
        length = length,
        decay = length / 2.5,
      }),
    },
    {
      play({ wave = "noise", lowpass = { 5000, 400 }, length = length / 2, decay = length / 6 }),
      gain = 2,
    },
  })
end

return effects
