-- select.wav  a chirp, for choosing a kind
local effects = require("lib.effects")
local instruments = require("lib.instruments")
local sequencer = require("lib.sequencer")
local synth = require("lib.synth")

local chirp =
  synth.add(effects.pop(330), sequencer.phrase(instruments.marimba, 0.06, "E5 B5:2"), 0.02)
synth.saveEffect("enemies/select.wav", chirp, -2)
