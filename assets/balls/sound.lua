-- eat.wav  a gulp; a lower playbackRate suits a bigger ball
-- win.wav  a bouncing tune
local effects = require("lib.effects")
local instruments = require("lib.instruments")
local sequencer = require("lib.sequencer")
local synth = require("lib.synth")

synth.saveEffect("balls/eat.wav", synth.add(effects.pop(260), effects.pop(390), 0.055), -2)
synth.saveEffect(
  "balls/win.wav",
  sequencer.phrase(
    instruments.marimba,
    0.09,
    "C5 E5 G5 E5 G5 A5 B5 C6:2 C6:3",
    "C4:2 G4 F4:1 G4:2 E5 C4:3"
  )
)
