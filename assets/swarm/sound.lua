-- shot.wav       the player fires; short and soft, for rapid fire
-- hit.wav        an enemy is struck; short and soft too
-- pick-up.wav    something is collected
-- hurt.wav       the player is struck
-- level-up.wav   a rising run of bells
-- game-over.wav  a falling phrase
-- music.wav      a driving tune in C minor, 15 s, to be looped
local effects = require("lib.effects")
local instruments = require("lib.instruments")
local sequencer = require("lib.sequencer")
local synth = require("lib.synth")

synth.saveEffect("swarm/shot.wav", effects.laser("saw", 1400, 0.07), -8)
synth.saveEffect("swarm/hit.wav", effects.blow(520, 0.06), -7)
synth.saveEffect("swarm/pick-up.wav", sequencer.phrase(instruments.marimba, 0.035, "G5 C6 G6"), -5)
synth.saveEffect("swarm/hurt.wav", effects.blow(330, 0.28))
synth.saveEffect(
  "swarm/level-up.wav",
  sequencer.phrase(instruments.bell, 0.06, "Eb5 G5 Bb5 F5 Bb5 D6 Eb6:4", "Eb4:3 Bb4 G5:4")
)
synth.saveEffect(
  "swarm/game-over.wav",
  synth.add(
    sequencer.phrase(instruments.brass, 0.17, "G4 Ab4 F4 D4 B3 C4:4", "C3:2 F2 G2:1 C2:4"),
    effects.explosion(0.9, 2500),
    0,
    0.8
  )
)

sequencer.saveSong("swarm/music.wav", {
  step = 15 / 128,
  bar = 16,
  room = 0.25,
  chords = "Cm Cm Ab G Cm Eb Fm G",
  parts = {
    {
      instruments.brass,
      [[
      C5:3 C5 G5:2 F#5 G5 Eb5 D5 | C5:3 Eb5 G4:6 -:2 G4 |
      Ab4:3 C5 Eb5:2 Ab5:4 G5:2 F5 | G5:3 D5 B4:6 -:2 B4 |
      C5:3 C5 G5:2 F#5 G5 C6:4 | Bb5:3 G5 Eb5:6 F5:2 G5 |
      Ab5:3 G5 F5:2 C5:4 F5:2 Eb5 | D5:3 Eb5 D5:2 B4:4 G4:3 -:1 |
    ]],
      gain = 0.55,
      echo = 0.3,
    },
    { instruments.pluck, "4:1 1 3 4 1 3 5 3", octave = 4, gain = 0.18, echo = 0.3 },
    { instruments.strings, "123:16 |", octave = 3, gain = 0.09 },
    { instruments.sawBass, "-:1 1 4 1", octave = 2, gain = 0.6 },
    { instruments.kick, "x:4", gain = 0.85 },
    { instruments.snare, ("-:4 x:8 x:4 | "):rep(7) .. "-:4 x o:1 o o o x x x x |", gain = 0.55 },
    { instruments.hat, "o:1 o x o", gain = 0.35 },
    { instruments.cymbal, "x:64 |", gain = 0.22 },
  },
})
