-- flap.wav   a beat of the wings
-- point.wav  a chime, for a pair of pipes passed
-- hit.wav    a bump, then a falling whistle
local effects = require("lib.effects")
local instruments = require("lib.instruments")
local sequencer = require("lib.sequencer")
local synth = require("lib.synth")

local flap =
  synth.add(effects.whoosh({ 450, 1700 }, 0.11), effects.whoosh({ 1300, 600 }, 0.1), 0.07, 0.6)
synth.saveEffect("flappy/flap.wav", synth.add(flap, effects.pop(240), 0.01, 0.12), -5)

synth.saveEffect("flappy/point.wav", sequencer.phrase(instruments.bell, 0.07, "G5 D6:2"), -1)

local whistle = synth.play({
  wave = "triangle",
  pitch = { 1100, 800, 280 },
  vibrato = { 14, 0.03 },
  attack = 0.04,
  length = 0.4,
  release = 0.1,
})
synth.saveEffect("flappy/hit.wav", synth.add(effects.blow(300, 0.16), whistle, 0.16, 0.4))
