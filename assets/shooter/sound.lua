-- shot.wav       the plane fires; soft, since it is heard three times a second
-- explosion.wav  an enemy is destroyed
-- game-over.wav  a falling phrase
-- music.wav      a march among the stars in D minor, 16 s, to be looped
local effects = require("lib.effects")
local instruments = require("lib.instruments")
local sequencer = require("lib.sequencer")
local synth = require("lib.synth")

synth.saveEffect("shooter/shot.wav", effects.laser("triangle", 2300, 0.12), -6)
synth.saveEffect("shooter/explosion.wav", effects.explosion(0.5, 4500), -1)
synth.saveEffect(
  "shooter/game-over.wav",
  sequencer.phrase(instruments.brass, 0.16, "A4 F4 D4 E4:2 C#4:1 D4:4", "D3:3 A2 D2:4")
)

sequencer.saveSong("shooter/music.wav", {
  step = 0.125,
  bar = 16,
  room = 0.3,
  chords = "Dm Bb F C Dm Bb Gm A",
  parts = {
    {
      instruments.brass,
      [[
      D5:3 A4:1 D5:2 E5 F5:6 E5:1 F5 | G5:3 F5 D5:2 Bb4:6 -:2 |
      C5:3 A4:1 C5:2 F5 A5:6 G5:1 F5 | G5:6 E5:2 C5:6 -:2 |
      D5:3 A4:1 D5:2 E5 F5:4 A5 | Bb5:3 A5 F5:2 D5:6 F5:2 |
      G5:3 A5 Bb5:2 A5:4 G5 | A5:6 E5:2 C#5:4 A4:3 -:1 |
    ]],
      gain = 0.6,
      echo = 0.25,
    },
    { instruments.marimba, "1:1 3 4 5 6 5 4 3", octave = 4, gain = 0.16 },
    { instruments.strings, "123:16 |", octave = 3, gain = 0.1 },
    { instruments.sawBass, "1:2 1:1 1 1:2 1:1 1 1:2 1:1 1 3:2 4 |", octave = 2, gain = 0.45 },
    { instruments.kick, "x:4", gain = 0.65 },
    { instruments.snare, ("-:4 x:8 x:4 | "):rep(3) .. "-:4 x:6 o:1 o x:2 x:1 x |", gain = 0.5 },
    { instruments.hat, "-:2 x:1 o", gain = 0.35 },
    { instruments.cymbal, "x:64 |", gain = 0.2 },
  },
})
