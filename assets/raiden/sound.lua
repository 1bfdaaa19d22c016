-- shot.wav       the player fires
-- explosion.wav  a plane is destroyed
-- level-up.wav   a rising fanfare
-- game-over.wav  a falling phrase
-- music.wav      a fast chip tune in E minor, 16 s, to be looped
local effects = require("lib.effects")
local instruments = require("lib.instruments")
local sequencer = require("lib.sequencer")
local synth = require("lib.synth")

synth.saveEffect("raiden/shot.wav", effects.laser("pulse", 1900, 0.15), -4)
synth.saveEffect("raiden/explosion.wav", effects.explosion(0.6, 8000))
synth.saveEffect(
  "raiden/level-up.wav",
  sequencer.phrase(instruments.chip, 0.07, "G4 B4 D5 G5 D5 G5 B5:4", "G3:3 B3 D5:4")
)
synth.saveEffect(
  "raiden/game-over.wav",
  sequencer.phrase(instruments.chip, 0.15, "B4 A4 G4 F#4:2 D#4:1 E4:4", "E3:3 B2 E2:4")
)

sequencer.saveSong("raiden/music.wav", {
  step = 1 / 12,
  bar = 16,
  room = 0.15,
  chords = "Em Em C D Em Em C D Am C B B",
  parts = {
    {
      instruments.chip,
      [[
      E5:6 B4:2 E5 F#5 G5:4 | F#5:2 E5:4 D5:2 B4:8 | C5:4 E5:2 G5:6 E5:4 | F#5:6 E5:2 D5:4 A4 |
      E5:6 B4:2 E5 F#5 G5:4 | A5:2 B5:4 A5:2 G5:8 | G5:4 E5:2 C6:6 B5:4 | A5:10 -:2 F#5 G5 |
      A5:6 E5 C6:4 | G5:6 E5 C6:4 | B5:6 A5 F#5:4 | D#5:4 F#5 B4:6 -:2 |
    ]],
      gain = 0.55,
      echo = 0.25,
    },
    { instruments.pluck, "4:1 3 2 3", octave = 4, gain = 0.17 },
    { instruments.strings, "123:16 |", octave = 3, gain = 0.08 },
    { instruments.sawBass, "1:2 1 4 1 1 4 1 3 |", octave = 2, gain = 0.5 },
    { instruments.kick, "x:8 x:2 x:6 |", gain = 0.75 },
    { instruments.snare, ("-:4 x:8 x:4 | "):rep(3) .. "-:4 x x:2 o x:1 o x x |", gain = 0.6 },
    { instruments.hat, "x:2 o", gain = 0.35 },
    { instruments.cymbal, "x:64 |", gain = 0.25 },
  },
})
