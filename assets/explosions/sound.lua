-- impact.wav  an explosion, about as long as its 50 frames
-- touch.wav   a blip, for two shapes that begin to overlap
local effects = require("lib.effects")
local instruments = require("lib.instruments")
local sequencer = require("lib.sequencer")
local synth = require("lib.synth")

synth.saveEffect("explosions/impact.wav", effects.explosion(0.9, 6000))
synth.saveEffect("explosions/touch.wav", sequencer.phrase(instruments.marimba, 0.05, "A5"), -3)
