-- music.wav  a calm waltz in D, 18 s, to be looped
local instruments = require("lib.instruments")
local sequencer = require("lib.sequencer")

sequencer.saveSong("parallax/music.wav", {
  step = 0.25,
  bar = 6,
  room = 0.5,
  chords = "D A Bm F#m G D Em A G A D A",
  parts = {
    {
      instruments.flute,
      [[
      F#5:3 G5:1 A5:2 | E5:4 C#5:2 | D5:3 E5:1 F#5:2 | C#5:4 A4:2 |
      B4:2 D5 G5 | F#5:3 E5:1 D5:2 | E5:2 G5 B5 | A5:5 -:1 |
      B5:3 A5:1 G5:2 | E5:2 A5:3 C#5:1 | D5:6 | -:2 C#5 E5 |
    ]],
      gain = 0.8,
      echo = 0.2,
    },
    { instruments.harp, "1:1 3 4 5 4 3 |", octave = 3, gain = 0.33 },
    { instruments.strings, "234:6 |", octave = 3, gain = 0.07 },
    { instruments.softBass, "1:4 3:2 |", octave = 2, gain = 0.6 },
    { instruments.kick, "x:6 |", gain = 0.25 },
    { instruments.shaker, "-:2 x:1 o x o |", gain = 0.2 },
  },
})
