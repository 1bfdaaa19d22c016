-- Packs games for the checks in this folder. For each target, TARGET_runner.lua returns a table:
--   option   what `tela pack` takes for it
--   output   a name for the pack
--   replay(pack, recording, hashes)
--            given those three paths, runs the pack with --headless, --replay and --hashes, and
--            returns { status, out, err }
local assert = require("luassert")
local shell = require("spec.support.shell")

local packs = {}

-- Iterates over the names and runners of the targets under test.
function packs.targets()
  local nextName = (os.getenv("TELA_TARGETS") or "web windows linux"):gmatch("%S+")
  return function()
    local name = nextName()
    return name, name and require("spec.players." .. name .. "_runner")
  end
end

-- A scratch folder that holds the pack, as `runner.output`.
function packs.make(runner, game)
  local folder = shell.folder()
  local result = shell.tela(
    { "pack", game, runner.option, "-o", folder:file(runner.output) },
    { timeout = 300 }
  )
  assert.equal(0, result.status, result.err)
  return folder
end

-- Writes the game that uses every feature, with a file of each format, into a new folder.
function packs.writeEverything(path)
  local script = [[set -e
    cp -r spec/players/everything "$0"
    cp "$(fc-match -f '%{file}' 'DejaVu Serif:bold')" "$0/own.ttf"
    cd "$0"
    convert -seed 1 -size 64x48 plasma: -depth 8 picture.png
    for kind in jpg gif bmp tga tif webp; do convert picture.png picture.$kind; done
    convert picture.png -interlace plane -sampling-factor 2x2 -quality 60 progressive.jpg
    for kind in wav ogg mp3 flac aiff; do sox -R -n -r 44100 -b 16 tone.$kind synth 0.71 sine 330 vol 0.3; done
    opusenc --quiet tone.wav tone.opus
    sox -R -n -r 22050 -c 2 -C -4.2 long.mp3 synth 2.3 sine 220 vol 0.3]]
  local result = shell.run({ "sh", "-c", script, path })
  assert.equal(0, result.status, result.err)
end

return packs
