-- slide.wav    a wooden tile slides and clicks home
-- blocked.wav  two dull knocks
-- shuffle.wav  tiles rattle
-- win.wav      a peal of bells
local effects = require("lib.effects")
local instruments = require("lib.instruments")
local sequencer = require("lib.sequencer")
local synth = require("lib.synth")

local slide = synth.add(effects.whoosh({ 700, 1500 }, 0.11), effects.knock(520), 0.085, 0.6)
synth.saveEffect("puzzle/slide.wav", slide, -4)

synth.saveEffect("puzzle/blocked.wav", synth.add(effects.knock(190), effects.knock(160), 0.09), -2)

local rattle = effects.whoosh({ 600, 1800, 900 }, 0.5)
for i, pitch in ipairs({ 420, 610, 480, 720, 530, 660, 450, 780, 570, 390 }) do
  synth.add(rattle, effects.knock(pitch), 0.045 * (i - 1) + pitch % 17 / 1000)
end
synth.saveEffect("puzzle/shuffle.wav", rattle, -2)

synth.saveEffect(
  "puzzle/win.wav",
  sequencer.phrase(instruments.bell, 0.095, "F5 A5 C6 F6:2 C6:1 F6:6", "F4:3 A4 A5:6", "-:6 C5")
)
