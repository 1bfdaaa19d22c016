-- paddle.wav    the ball meets the paddle
-- wall.wav      the ball meets a wall
-- brick.wav     a brick shatters; a higher playbackRate suits a longer run of hits
-- power-up.wav  the pick-up is caught
-- win.wav       a fanfare
-- lose.wav      a sagging phrase
local effects = require("lib.effects")
local instruments = require("lib.instruments")
local sequencer = require("lib.sequencer")
local synth = require("lib.synth")

local bounce = synth.play({
  wave = "pulse",
  pitch = { 220, 330, 330 },
  lowpass = 1600,
  length = 0.12,
  decay = 0.04,
})
synth.saveEffect("breakout/paddle.wav", synth.add(bounce, effects.knock(330)), -2)
synth.saveEffect("breakout/wall.wav", effects.knock(247), -5)

local glass = synth.play({ wave = "noise", highpass = 3500, length = 0.15, decay = 0.035 })
synth.saveEffect(
  "breakout/brick.wav",
  synth.add(glass, sequencer.phrase(instruments.marimba, 0.03, "E5 B5 E6")),
  -1
)

synth.saveEffect(
  "breakout/power-up.wav",
  sequencer.phrase(instruments.pluck, 0.045, "E4 B4 E5 F#4 C#5 F#5 G#4 E5 B5:3")
)
synth.saveEffect(
  "breakout/win.wav",
  sequencer.phrase(
    instruments.brass,
    0.1,
    "B4 E5 G#5 B5:2 A5:1 B5:5",
    "E3:3 A3 E3:5",
    "-:3 C#5 G#5:5"
  )
)
synth.saveEffect(
  "breakout/lose.wav",
  sequencer.phrase(instruments.piano, 0.17, "G4 F#4 F4 E4:4", "C3 B2 Bb2 A2:4")
)
