-- move.wav    the highlight moves
-- choose.wav  a game is chosen
-- music.wav   a swinging tune in C, 16 s, to be looped
local instruments = require("lib.instruments")
local sequencer = require("lib.sequencer")
local synth = require("lib.synth")

synth.saveEffect("arcade/move.wav", sequencer.phrase(instruments.pluck, 0.06, "G5"), -6)
synth.saveEffect(
  "arcade/choose.wav",
  sequencer.phrase(instruments.bell, 0.055, "C5 G5 C6 E6:2"),
  -1
)

sequencer.saveSong("arcade/music.wav", {
  step = 0.25,
  bar = 8,
  swing = 0.28,
  room = 0.3,
  chords = "C Am Dm G C A F G",
  parts = {
    {
      instruments.bell,
      [[
      E5:1 G5 - C6:2 G5:1 A5 G5 | E5:2 C5:1 A4:3 C5:1 E5 | F5:1 A5 - D6:2 A5:1 G5 F5 | D5:3 G5 -:1 D#5 |
      E5:1 G5 - C6:2 G5:1 C6 D6 | E6:2 C#6:1 A5:3 G5:2 | A5:1 C6 A5 F5:2 G5:1 A5:2 | B5:1 G5 F5 D5:3 -:1 D#5 |
    ]],
      gain = 0.7,
    },
    { instruments.piano, "-:2 234:1 -:2 234:2 -:1 |", octave = 3, gain = 0.2 },
    { instruments.softBass, "1:2 2 3 2:1 3 |", octave = 2, gain = 0.7 },
    { instruments.kick, "x:4 x:3 o:1 |", gain = 0.45 },
    { instruments.snare, "-:2 x", gain = 0.25 },
    { instruments.hat, "x:2 x:1 o", gain = 0.28 },
  },
})
